package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/contender/contender/internal/toy"
)

// repository is the top of the checkout, seen from this package.
const repository = "../.."

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"contender": main, "toy": toy.Program})
}

// TestScripts runs the transcripts in testdata/script. In each, $REPO is the
// top of the checkout and $EXAMPLES its example fields.
func TestScripts(t *testing.T) {
	top, err := filepath.Abs(repository)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", top)
			env.Setenv("EXAMPLES", filepath.Join(top, "docs", "examples"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": checkStatus, "alive": checkAlive},
	})
}

// checkStatus is the script command "status N contender ARGS...", which runs
// the program and wants that exit status.
func checkStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N program args...")
	}
	got := "0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if _, err := strconv.Atoi(args[0]); err != nil || got != args[0] {
		ts.Fatalf("exit status %s, want %s", got, args[0])
	}
}

// checkAlive is the script command "alive N FOLDER", which waits until so many copies of the command "toy" run there.
func checkAlive(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 2 {
		ts.Fatalf("usage: alive N folder")
	}
	for began := time.Now(); ; time.Sleep(5 * time.Millisecond) {
		if _, alive := toy.Running(ts.MkAbs(args[1])); strconv.Itoa(alive) == args[0] {
			return
		} else if time.Since(began) > 20*time.Second {
			ts.Fatalf("%d are alive, want %s", alive, args[0])
		}
	}
}
