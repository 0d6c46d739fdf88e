"""`prove` on the real Maven and Gradle. In both projects the fix is in another module."""

from tests.support.proving import logged, verdicts
from tests.support.runners import (
    GRADLE_BEFORE,
    JAVA_AFTER,
    JAVA_CODE_FILE,
    JAVA_TEST_FILE,
    assert_verdicts,
    maven_before,
    needs,
    needs_junit,
)

pytestmark = needs_junit


@needs("mvn")
def test_maven(empty, tmp_path):
    stale = '<testsuite><testcase classname="com.shop.CalcTest" name="skipped"/></testsuite>'
    before = maven_before(tmp_path / "local") | {"old/TEST-com.shop.CalcTest.xml": stale}
    expected = {
        "com.shop.CalcTest#makesRoom": "proven",  # Surefire calls an exception an error
        f"{JAVA_TEST_FILE}::adds": "passes-without-fix",
        f"{JAVA_TEST_FILE}::does nothing": "inconclusive: could not be set up",
        f"{JAVA_TEST_FILE}::skipped": "inconclusive: skipped",
    }
    assert_verdicts(empty, before, JAVA_AFTER, expected, JAVA_CODE_FILE)


@needs("gradle")
def test_gradle(empty, tmp_path):
    empty.env["GRADLE_USER_HOME"] = str(tmp_path / "gradle")
    expected = {f"{JAVA_TEST_FILE}::adds 1 and 2 (in that order)": "proven: expected: <3>"}
    assert_verdicts(empty, GRADLE_BEFORE, JAVA_AFTER, expected, JAVA_CODE_FILE)

    # Gradle's reports have display names, and no method's name beside them.
    empty.run("gradle", "--no-daemon", "test")
    names = ["addsTwo", "adds", "addsEach", "Roomy::idles", "skipped", "absent"]
    empty.write(logged(*(f"com.shop.CalcTest#{name}" for name in names)))
    reports = [f"--junit={path}" for path in empty.root.rglob("TEST-*.xml")]
    assert verdicts(empty, *reports, code=1) == [*["passed"] * 4, "skipped", "missing"]
