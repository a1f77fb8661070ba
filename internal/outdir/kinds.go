package outdir

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
)

// ReportFile is the report's name in every kind of folder.
const ReportFile = "report.html"

// A Kind is a kind of folder that a command fills. All are listed here, since
// every command must recognise the others' folders.
type Kind struct {
	holds string   // as in "the folder holds a run"
	files []string // what every such folder comes to hold

	// A protected kind holds work that is costly to redo, and nothing else may
	// write its files, even before they exist. It is known by its marker together
	// with one of its signs, since the user may give any output the marker's name.
	marker   string
	signs    []string
	patterns []string // its other files, and its subfolders

	// Any other kind is written again over itself. earlier reports whether a file is from such a time.
	earlier func(dir, name string) bool
}

// The kinds of folder.
var (
	Run = &Kind{
		holds: "a run", marker: "run.json", signs: []string{lockFile, "checkpoint", "history.csv", "best.csv"},
		files:    slices.Concat([]string{"run.json", "checkpoint", "history.csv", "best.csv", "opponents.csv", ReportFile}, pictures(runCharts, "png")),
		patterns: slices.Concat([]string{"field.json", "start.json"}, pictures(runCharts, chartFormats...)),
	}
	// An experiment names its own charts, and itself decides whether a folder is the same experiment's.
	Experiment = &Kind{
		holds: "an experiment", marker: "experiment.json", signs: []string{lockFile, "experiment.toml", "runs/arm-001"},
		patterns: append(pictures([]string{"*"}, chartFormats...), "experiment.json", "experiment.toml", "fields", "runs/arm-*", "runs/*.csv", "runs/*.json", "runs/*.html",
			"runs.csv", "history.csv", "summary.csv", "summary-history.csv", "comparisons.csv", "claims.csv", ReportFile),
	}
	Solution = &Kind{
		holds: "a solved mix", marker: "solve.json", signs: []string{lockFile, "edge.png"},
		files: []string{"solve.json", "mix.csv", "edge.png", ReportFile},
	}
	// Standings are a tournament's results or a league's ratings, in every format.
	Standings = &Kind{earlier: earlierStandings}
	// Charts are a report and its charts, drawn away from their run or experiment.
	Charts = &Kind{earlier: earlierCharts}

	protected = []*Kind{Run, Experiment, Solution}
)

var (
	runCharts    = []string{"fitness", "composition", "diversity", "champions", "head-to-head", "entry", "curves"}
	chartFormats = []string{"png", "svg", "pdf"}
)

func pictures(charts []string, formats ...string) (names []string) {
	for _, chart := range charts {
		for _, format := range formats {
			names = append(names, chart+"."+format)
		}
	}
	return names
}

// IsAt reports whether a folder is of this protected kind.
func (k *Kind) IsAt(dir string) bool {
	has := func(name string) bool { return Exists(filepath.Join(dir, name)) }
	return k.marker != "" && has(k.marker) && slices.ContainsFunc(k.signs, has)
}

// Owns reports whether a path within such a folder is the folder's own, or lies in a subfolder that is.
func (k *Kind) Owns(name string) bool {
	for ; name != "."; name = filepath.Dir(name) {
		if name == lockFile || matches(name, k.files...) || matches(name, k.patterns...) {
			return true
		}
	}
	return false
}

// Complete reports whether a folder has all the files that one of this kind comes to hold.
func (k *Kind) Complete(dir string) bool {
	return !slices.ContainsFunc(k.files, func(name string) bool { return !Exists(filepath.Join(dir, name)) })
}

func earlierStandings(dir, name string) bool {
	if name == ReportFile {
		_, standings := readPage(dir)
		return standings
	}
	return Exists(filepath.Join(dir, "results.json"))
}

func earlierCharts(dir, _ string) bool {
	files, _ := os.ReadDir(dir) // a folder that cannot be listed shows no charts
	ours, standings := readPage(dir)
	return ours && !standings && slices.ContainsFunc(files, func(file os.DirEntry) bool {
		return matches(file.Name(), pictures([]string{"*"}, chartFormats...)...)
	})
}

// readPage reports whether a folder's report is a page that this program wrote, and whether one of standings.
func readPage(dir string) (ours, standings bool) {
	page := readStart(filepath.Join(dir, ReportFile), 256<<20)
	ours = bytes.Contains(page, []byte(`content="default-src 'none'; img-src data:; style-src 'unsafe-inline'"`))
	return ours, ours && (bytes.Contains(page, []byte(">contender tournament ")) || bytes.Contains(page, []byte(">contender rate ")))
}

// readStart returns at most so many bytes of a file, or none if it cannot be read.
func readStart(path string, most int64) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil // opening a pipe would wait for ever
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, most))
	return start
}
