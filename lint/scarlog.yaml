version: 1
index: committed
