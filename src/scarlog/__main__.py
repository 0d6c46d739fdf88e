from scarlog.cli.main import main

main()
