package main_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// released holds a folder of fixtures for each release. Its README explains them.
const released = "testdata/released"

var (
	recordRelease = flag.String("record", "", "write the fixtures of this `release`, in place of checking any")
	recordProgram = flag.String("program", "", "with -record, the absolute `path` of that release's program")
)

func recording() bool { return *recordRelease != "" }

// eachRelease runs a subtest on each release's fixture of that name.
func eachRelease(t *testing.T, fixture string, test func(t *testing.T, path string)) {
	t.Parallel()
	release := "*"
	if recording() {
		release = *recordRelease
	}
	paths, err := filepath.Glob(filepath.Join(released, release, fixture))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no %s in %s: %v", fixture, filepath.Join(released, release), err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(filepath.Dir(path)), func(t *testing.T) { test(t, path) })
	}
}

// eachCase runs a subtest on each section of an archive, whose name is a command
// line and whose body is what the release made of it.
func eachCase(t *testing.T, path string, record func(t *testing.T, line string) string, check func(t *testing.T, line, want string)) {
	archive, err := txtar.ParseFile(path)
	must(t, err)
	if recording() {
		t.Cleanup(func() { must(t, os.WriteFile(path, txtar.Format(archive), 0o666)) })
	}
	for i, section := range archive.Files {
		t.Run(section.Name, func(t *testing.T) {
			t.Parallel()
			switch {
			case recording():
				archive.Files[i].Data = []byte(record(t, section.Name))
			case len(section.Data) == 0:
				t.Fatal("nothing was recorded")
			default:
				check(t, section.Name, string(section.Data))
			}
		})
	}
}

// withInputs returns a new folder that holds the files which the command lines name.
func withInputs(t *testing.T) string {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS(filepath.Join(released, "inputs"))))
	return dir
}

// command prepares the program under test, or when recording the released one.
func command(t *testing.T, dir, line string) *exec.Cmd {
	program, err := os.Executable()
	must(t, err)
	if recording() {
		program = *recordProgram
	}
	cmd := exec.CommandContext(t.Context(), program, strings.Fields(line)...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "CONTENDER_TEST_AS_MAIN=1")
	return cmd
}

// output returns what a command line prints. It must succeed.
func output(t *testing.T, dir, line string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := command(t, dir, line)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("contender %s: %v\n%s", line, err, &stderr)
	}
	return stdout
}

// decode reads JSON without a schema, since the product's own types may have drifted from the release's.
func decode(t *testing.T, text []byte) (object map[string]any) {
	t.Helper()
	must(t, json.Unmarshal(text, &object))
	return object
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// wantLines reports each line of want that got lacks.
func wantLines(t *testing.T, got, want string) {
	t.Helper()
	for line := range strings.Lines(want) {
		if !strings.Contains("\n"+got, "\n"+line) {
			t.Errorf("the release had %q, which is gone or changed", strings.TrimSpace(line))
		}
	}
	if t.Failed() {
		t.Logf("now:\n%s", got)
	}
}
