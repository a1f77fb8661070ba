// Package publish writes results in the formats that organisers hand out: CSV,
// JSON, Markdown, a text table, a workbook and a web page.
//
// Users' text stays plain text in each, the same results give the same bytes,
// and all but the text table and the page read back in as fields.
package publish

import (
	"cmp"
	"io"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/plots"
)

// Results are what every format is written from.
type Results struct {
	title, summary string
	headline       []plots.Fact
	tables         []games.Section // the first is the main one
	classic        []games.Section // what the text file shows in their place
	meetings       *games.Section
	figures        []plots.Figure // never empty; the first is the main one
	rejected       []roster.Rejection
	explorer       *explorer       // nil if the page has no script
	extras         []plots.Section // that only the page has
	settings       []plots.Fact
	command        string
	encode         func(io.Writer) error // as JSON
}

// A format is a kind of file, and its name in a folder of results.
type format struct {
	file  string
	write func(*Results, io.Writer) error
	Needs
}

// Needs are what some formats have a use for, of what a tournament can leave out.
type Needs struct {
	HeadToHead int // how many of the leaders' meetings
	Battles    bool
	// Pairings is how many meetings a page can list. A page also has a use for what the field played.
	Pairings int
}

// JSONFile is the name of the JSON in a folder of results.
const JSONFile = "results.json"

const (
	mostHeadToHead = 100     // a larger table is too wide to read
	mostPairings   = 120_000 // they take up to 3 MB of a page
)

var formats = []format{
	{"standings.csv", (*Results).writeCSV, Needs{}},
	{JSONFile, (*Results).writeJSON, Needs{Battles: true}},
	{"standings.md", (*Results).writeMarkdown, Needs{}},
	{"standings.txt", (*Results).writeText, Needs{}},
	{"standings.xlsx", (*Results).writeWorkbook, Needs{HeadToHead: mostHeadToHead, Battles: true}},
	{outdir.ReportFile, (*Results).writePage, Needs{HeadToHead: mostHeadToHead, Pairings: mostPairings}},
}

// A target is a file to write.
type target struct {
	path string
	format
}

// targets returns the one file that out names by its extension, or else every format in the folder out.
func targets(out string) []target {
	extension := outdir.Extension(out)
	if slices.Contains(plots.Formats(), extension) {
		chart := func(r *Results, w io.Writer) error { return plots.Write(w, r.figures[0].Chart, extension) }
		return []target{{filepath.Clean(out), format{write: chart}}}
	}
	var all []target
	for _, f := range formats {
		if filepath.Ext(f.file) == "."+extension {
			return []target{{filepath.Clean(out), f}}
		}
		all = append(all, target{filepath.Join(out, f.file), f})
	}
	return all
}

// NeedsOf returns those of all the formats that out stands for.
func NeedsOf(out string) (all Needs) {
	if out == "" {
		return all
	}
	for _, t := range targets(out) {
		all = Needs{max(all.HeadToHead, t.HeadToHead), all.Battles || t.Battles, max(all.Pairings, t.Pairings)}
	}
	return all
}

// Check says, before the work starts, why results could not or must not be written to out.
func Check(out string, inputs ...fs.FileInfo) error {
	all := targets(out)
	if len(all) == 1 {
		return outdir.CheckFile(out, inputs...)
	}
	folder := outdir.Folder{Path: out, Kind: outdir.Standings, Inputs: inputs}
	for _, t := range all {
		folder.Files = append(folder.Files, t.file)
	}
	return folder.Check()
}

// Write writes each file whole or not at all, if it still may, and returns their
// paths. A format that cannot hold the results does not keep back the others.
func (r *Results) Write(out string) (paths []string, err error) {
	if err := Check(out); err != nil {
		return nil, err
	}
	all := targets(out)
	if err := outdir.MakeDir(filepath.Dir(all[0].path)); err != nil {
		return nil, err
	}
	for _, t := range all {
		if unwritten := outdir.Write(t.path, func(w io.Writer) error { return t.write(r, w) }); unwritten != nil {
			err = cmp.Or(err, unwritten)
		} else {
			paths = append(paths, t.path)
		}
	}
	return paths, err
}

// Warnings says if out is a picture that cannot show some name rightly.
func (r *Results) Warnings(out string) []string {
	if warning := plots.Warning(r.figures[0].Chart, outdir.Extension(out)); warning != "" {
		return []string{warning}
	}
	return nil
}
