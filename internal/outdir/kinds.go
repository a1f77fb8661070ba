package outdir

import (
	"path/filepath"
	"slices"
)

// ReportFile is the report's name in every kind of folder.
const ReportFile = "report.html"

// AnalysisFile is an analysis's JSON. It is written first, and vouches for the other files.
const AnalysisFile = "analysis.json"

// ScriptFile is the copy of a rule script that a run or a solved mix keeps.
const ScriptFile = "rules.star"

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
	earlier func(path string) bool
}

// The kinds of folder.
var (
	Run = &Kind{
		holds: "a run", marker: "run.json", signs: []string{lockFile, "checkpoint", "history.csv", "best.csv"},
		files:    slices.Concat([]string{"run.json", "checkpoint", "history.csv", "best.csv", "opponents.csv", "population.csv", "champions.csv", "map.csv", ReportFile}, pictures(runCharts, "png")),
		patterns: slices.Concat([]string{"field.json", "start.json", ScriptFile}, pictures(runCharts, chartFormats...)),
	}
	// An experiment names its own charts, and itself decides whether a folder is the same experiment's.
	Experiment = &Kind{
		holds: "an experiment", marker: "experiment.json", signs: []string{lockFile, "experiment.toml", "runs/arm-001"},
		patterns: append(pictures([]string{"*"}, chartFormats...), "experiment.json", "experiment.toml", "fields", "scripts", "runs/arm-[0-9]*", "runs/*.csv", "runs/*.json", "runs/*.html",
			"runs.csv", "history.csv", "summary.csv", "summary-history.csv", "comparisons.csv", "ranks.csv", "claims.csv", ReportFile),
	}
	Solution = &Kind{
		holds: "a solved mix", marker: "solve.json", signs: []string{lockFile, "edge.png"},
		files: []string{"solve.json", "mix.csv", "edge.png", ReportFile}, patterns: []string{ScriptFile},
	}
	// Standings are a tournament's results or a league's ratings, in every format.
	Standings = &Kind{earlier: earlierStandings}
	// A Backtest is the trials of a forecast.
	Backtest = &Kind{earlier: earlierBacktest}
	// An Analysis is of a field. It has only some of these files.
	Analysis = &Kind{earlier: earlierAnalysis, files: slices.Concat(
		[]string{"entries.csv", "traits.csv", "types.csv", "type-payoffs.csv", "replicator.csv", "payoffs.csv", "payoff-margins.csv", "fixation.csv", ReportFile},
		pictures([]string{"traits", "types", "type-leads", "survivors", "replicator", "fixation", "payoffs"}, "png"), []string{AnalysisFile},
	)}
	// Charts are a report and its charts, drawn away from their run or experiment.
	Charts = &Kind{earlier: earlierCharts}

	protected = []*Kind{Run, Experiment, Solution}
)

var (
	runCharts    = []string{"fitness", "composition", "diversity", "champions", "head-to-head", "entry", "curves", "map"}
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
	for ; name != filepath.Dir(name); name = filepath.Dir(name) {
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
