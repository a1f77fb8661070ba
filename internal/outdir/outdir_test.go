package outdir

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// enter goes to a new folder that holds these files.
func enter(t *testing.T, paths ...string) {
	t.Chdir(t.TempDir())
	for _, path := range paths {
		must(t, MakeDir(filepath.Dir(path)))
		must(t, os.WriteFile(path, []byte("mine"), 0o666))
	}
}

func wantRefusal(t *testing.T, what string, err error, want string) {
	t.Helper()
	if want == "" && err != nil || want != "" && (!errors.Is(err, fs.ErrExist) || !strings.Contains(err.Error(), want)) {
		t.Errorf("%s: got %v, want %q", what, err, want)
	}
}

var resultFolders = []string{
	"run/run.json", "run/checkpoint", "run/best.csv", "run/notes.csv",
	"exp/experiment.json", "exp/experiment.toml", "exp/fields/f.csv", "exp/runs/arm-001/run-0001.json",
	"mix/solve.json", "mix/edge.png",
}

func TestCheckFile(t *testing.T) {
	enter(t, append(resultFolders, "in.csv", "plain/run.json", "plain/solve.json", "plain/report.html")...)
	if os.Symlink("run", "latest") != nil {
		t.Skip("this file system has no links")
	}
	must(t, os.Symlink("run/best.csv", "best.csv"))
	must(t, os.Symlink("exp/runs/arm-001", "arm"))
	must(t, os.Symlink("../plain/report.html", "run/report.html"))
	must(t, os.Link("in.csv", "twin.csv"))
	input, err := os.Stat("in.csv")
	must(t, err)
	for want, paths := range map[string][]string{
		"is an input":              {"in.csv", "twin.csv", "missing/../in.csv"},
		"not an ordinary file":     {"plain"},
		"belongs to a run":         {"run/run.json", "run/history.csv", "run/fitness.svg", "run/BEST.csv", "run/report.html", "latest/best.csv", "best.csv", "exp/../run/best.csv"},
		"belongs to an experiment": {"exp/summary.csv", "exp/any.png", "exp/fields/f.csv", "exp/runs/arm-002/run-0001.json", "arm/run-0001.json"},
		"belongs to a solved mix":  {"mix/mix.csv", "mix/report.html"},
		"":                         {"new/x.csv", "run/notes.csv", "run/more/best.csv", "plain/run.json", "plain/solve.json", "plain/report.html"},
	} {
		for _, path := range paths {
			wantRefusal(t, path, CheckFile(path, input), want)
		}
	}
	t.Chdir("arm")
	for _, path := range []string{"run-0001.json", "../../summary.csv"} {
		wantRefusal(t, "from a link, "+path, CheckFile(path), "belongs to an experiment")
	}
}

func TestExtension(t *testing.T) {
	enter(t, "old.csv/x")
	for path, want := range map[string]string{"a.CSV": "csv", "a.htm": "html", "a.markdown": "md", "old.csv": "", "v1.2/new": ""} {
		if got := Extension(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestNoKindOfFolderGoesInAnother(t *testing.T) {
	enter(t, append(resultFolders, "page/report.html")...)
	for _, kind := range []*Kind{Run, Experiment, Solution, Standings, Charts} {
		check := func(path string) error { return Folder{Path: path, Kind: kind, Files: []string{ReportFile}}.Check() }
		for path, other := range map[string]*Kind{"run": Run, "exp": Experiment, "mix": Solution} {
			if kind != other {
				wantRefusal(t, path, check(path), "holds "+other.holds)
			}
		}
		for path, want := range map[string]string{
			"exp/fields": "belongs to", "exp/runs": "belongs to", "exp/runs/arm-001/x": "belongs to",
			"page": "already holds report.html", "page/report.html": "is a file",
			"run/more": "", "exp/runs/blotto-1": "", "new/deep": "",
		} {
			wantRefusal(t, path, check(path), want)
		}
	}
}

func TestAClaimKeepsOthersOutFromTheStart(t *testing.T) {
	enter(t)
	release, err := Folder{Path: "mix", Kind: Solution}.Claim(nil)
	must(t, err)
	for _, err := range []error{Folder{Path: "mix", Kind: Solution}.Check(), Folder{Path: "mix", Kind: Standings}.Check(), CheckFile("mix/mix.csv")} {
		if !errors.Is(err, ErrLocked) {
			t.Errorf("got %v", err)
		}
	}
	if release(); Exists("mix") && filepath.Separator == '/' {
		t.Error("a claim that wrote nothing left its folder")
	}
}

func TestANewFolderAppearsWithItsFirstFilesOrNotAtAll(t *testing.T) {
	enter(t)
	full := errors.New("disk full")
	_, err := Folder{Path: "run", Kind: Run}.Claim(func(dir string) error {
		must(t, WriteBytes(filepath.Join(dir, "field.json"), nil))
		return full
	})
	if left, _ := os.ReadDir("."); !errors.Is(err, full) || len(left) > 0 {
		t.Errorf("got %v, leaving %v", err, left)
	}
}

func TestAFileBrowsersFilesLeaveAFolderVacant(t *testing.T) {
	enter(t, ".DS_Store", "._x", "Thumbs.db", "desktop.ini", ".lock", ".1.partial")
	if !Vacant(".") {
		t.Error("it is not vacant")
	}
	if must(t, WriteBytes(".notes", nil)); Vacant(".") {
		t.Error("it is vacant with a user's file")
	}
}

func TestAFileSystemWithoutLocksOnlyWarns(t *testing.T) {
	enter(t)
	if warning := LockWarning("new"); warning != "" {
		t.Errorf("with locks: %s", warning)
	}
	defer func(real func(*flock.Flock) (bool, error)) { tryLock = real }(tryLock)
	for errno, goesOn := range map[syscall.Errno]bool{syscall.ENOSYS: true, syscall.ENOTSUP: true, syscall.ENOLCK: true, syscall.EIO: false} {
		tryLock = func(*flock.Flock) (bool, error) { return false, errno }
		_, err := Lock(".")
		if warning := LockWarning("new"); (err == nil) != goesOn || strings.Contains(warning, "new cannot be locked") != goesOn {
			t.Errorf("%v: got %v and %q", errno, err, warning)
		}
	}
	if left, _ := filepath.Glob(partial); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}
