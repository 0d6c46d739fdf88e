"""Small projects for the real runners. `make runners` installs the tools."""

import os
import shutil
from pathlib import Path

import pytest

from tests.support.proving import logged, results
from tests.support.scratch import OUTER_ENVIRONMENT

# Debian's `junit5`, `libsurefire-java` and Maven's plugins, so that no test needs a network.
JAVA_LIBRARIES = Path("/usr/share/maven-repo")
NODE_MODULES = OUTER_ENVIRONMENT.get("RUNNER_MODULES", "")
# rustup keeps its compilers in the home folder, which the tests replace.
RUSTUP = {"RUSTUP_HOME": OUTER_ENVIRONMENT.get("RUSTUP_HOME", os.path.expanduser("~/.rustup"))}


def needs(program):
    reason = f"{program} is not installed: see `make runners`"
    return pytest.mark.skipif(not shutil.which(program), reason=reason)


needs_node_runners = pytest.mark.skipif(
    not NODE_MODULES, reason="Jest and Vitest are not installed: see `make runners`"
)
needs_junit = pytest.mark.skipif(
    not (JAVA_LIBRARIES / "org/junit/jupiter").is_dir()
    or not (JAVA_LIBRARIES / "org/apache/maven/surefire").is_dir(),
    reason="Debian's JUnit and Surefire are not installed: see `.ci/run`",
)


def proved(repo, before, after, pins, where):
    """The result for each pin, of a fix that changes the files `before` to those `after`."""
    repo.write(before).commit("Start")
    repo.write({**after, **logged(*pins, where=where)}).commit("Fix it")
    return {result["test"]: result for result in results(repo, code=None)}


def assert_verdicts(repo, before, after, expected, where):
    """`expected` has each pin's verdict, and after a colon some words of its reason."""
    found = proved(repo, before, after, list(expected), where)
    assert list(found) == list(expected)
    for pin, text in expected.items():
        verdict, _, words = text.partition(": ")
        assert found[pin]["verdict"] == verdict and words in found[pin]["reason"], found[pin]


GO_BEFORE = {
    "shop/go.mod": "module example.com/shop/v2\n\ngo 1.19\n",
    "shop/calc.go": "package shop\n\nfunc Add(a, b int) int { return a - b }\n",
}
GO_AFTER = {
    "shop/calc.go": "package shop\n\nfunc Add(a, b int) int { return a + b }\n",
    "shop/calc_test.go": """
        package shop

        import ("os"; "testing")

        func check(t *testing.T, b int) {
            if got := Add(1, b); got != 1+b { t.Fatalf("got %d", got) }
        }
        func TestAddTwo(t *testing.T) { check(t, 2) }
        func TestAdd(t *testing.T) { check(t, 0) }
        func TestTable(t *testing.T) {
            t.Run("plus zero", func(t *testing.T) { check(t, 0) })
            t.Run("plus (2)", func(t *testing.T) { check(t, 2) })
        }
        func TestPanics(t *testing.T) { _ = make([]int, Add(1, 2)) }
        func TestWrong(t *testing.T) { t.Fail() }
        func TestSkipped(t *testing.T) { t.Skip() }
        func TestExits(t *testing.T) { if Add(1, 2) != 3 { os.Exit(3) } }

        type CalcSuite struct{}
        func (s *CalcSuite) TestMethod(t *testing.T) { check(t, 2) }
        func TestCalcSuite(t *testing.T) { t.Run("TestMethod", new(CalcSuite).TestMethod) }
    """,
}

CARGO_TOML = '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n'

JAVA_CODE = """\
package com.shop;
public class Calc { public static int add(int a, int b) { return a %s b; } }
"""
JAVA_TESTS = """\
package com.shop;

import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisplayName("The calculator")
class CalcTest {
    @Test @DisplayName("adds 1 and 2 (in that order)")
    void addsTwo() { assertEquals(3, Calc.add(1, 2)); }
    @Test void adds() { assertEquals(1, Calc.add(1, 0)); }
    @Test void makesRoom() { int[] room = new int[Calc.add(1, 2)]; }
    @ParameterizedTest @ValueSource(ints = {0, 2})
    void addsEach(int b) { assertEquals(1 + b, Calc.add(1, b)); }
    @Test @Disabled void skipped() {}

    @Nested @DisplayName("with room")
    class Roomy {
        @BeforeEach void setUp() { int[] room = new int[Calc.add(1, 2)]; }
        @Test @DisplayName("does nothing") void idles() {}
    }
}
"""
JAVA_CODE_FILE = "core/src/main/java/com/shop/Calc.java"
JAVA_TEST_FILE = "app/src/test/java/com/shop/CalcTest.java"
JAVA_AFTER = {JAVA_CODE_FILE: JAVA_CODE % "+", JAVA_TEST_FILE: JAVA_TESTS}

GRADLE_BEFORE = {
    JAVA_CODE_FILE: JAVA_CODE % "-",
    ".gitignore": "build\n.gradle\n",
    "settings.gradle": "rootProject.name = 'shop'\ninclude 'core', 'app'\n",
    "gradle.properties": "org.gradle.jvmargs=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n",
    "core/build.gradle": "plugins { id 'java-library' }\n",
    "app/build.gradle": f"""
        plugins {{ id 'java' }}
        repositories {{ maven {{ url = uri('{JAVA_LIBRARIES}') }} }}
        dependencies {{
            implementation project(':core')
            testImplementation 'org.junit.jupiter:junit-jupiter:debian'
            testRuntimeOnly 'org.junit.platform:junit-platform-launcher:debian'
        }}
        test {{ useJUnitPlatform() }}
    """,
}


def _pom(name, body):
    return (
        "<project><modelVersion>4.0.0</modelVersion><groupId>com.shop</groupId>"
        f"<artifactId>{name}</artifactId><version>1</version>{body}</project>\n"
    )


def _dependency(group, name, version):
    return (
        f"<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId>"
        f"<version>{version}</version></dependency>"
    )


def _plugin(name):
    artifact = f"maven-{name}-plugin"
    folders = (JAVA_LIBRARIES / "org/apache/maven/plugins" / artifact).glob("*/*.jar")
    version = next(jar.parent.name for jar in folders if "relocation" not in _pom_beside(jar))
    return f"<plugin><artifactId>{artifact}</artifactId><version>{version}</version></plugin>"


def _pom_beside(jar):
    return jar.with_suffix(".pom").read_text()


def maven_before(local_repository):
    parent = (
        "<parent><groupId>com.shop</groupId><artifactId>shop</artifactId><version>1</version>"
        "</parent>"
    )
    core = _dependency("com.shop", "core", 1)
    junit = _dependency("org.junit.jupiter", "junit-jupiter", "debian")
    return {
        JAVA_CODE_FILE: JAVA_CODE % "-",
        ".gitignore": "target\n",
        ".mvn/maven.config": "--settings=.mvn/settings.xml\n",
        ".mvn/jvm.config": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC\n",
        ".mvn/settings.xml": (
            f"<settings><localRepository>{local_repository}</localRepository><mirrors><mirror>"
            f"<id>debian</id><mirrorOf>*</mirrorOf><url>{JAVA_LIBRARIES.as_uri()}</url>"
            "</mirror></mirrors></settings>"
        ),
        "pom.xml": _pom(
            "shop",
            "<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>"
            "<properties><maven.compiler.release>11</maven.compiler.release></properties>"
            f"<build><plugins>{''.join(map(_plugin, ['resources', 'compiler', 'surefire']))}"
            "</plugins></build>",
        ),
        "core/pom.xml": _pom("core", parent),
        "app/pom.xml": _pom("app", f"{parent}<dependencies>{core}{junit}</dependencies>"),
    }
