// Package publish writes results in the formats that organisers hand out: CSV,
// JSON, Markdown, a text table, a workbook and a web page.
//
// Users' text stays plain text in each, the same results give the same bytes,
// and all but the text table and the page read back in as fields.
package publish

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/folder"
	"github.com/contender/contender/internal/safefile"
	"github.com/contender/contender/plots"
)

// Results are what every format is written from.
type Results struct {
	title, summary string
	headline       []plots.Fact
	tables         []games.Section // the first is the main one
	classic        []games.Section // what the text file shows in their place
	meetings       *games.Section
	figures        []plots.Figure
	rejected       []roster.Rejection
	settings       []plots.Fact
	command        string
	encode         func(io.Writer) error // as JSON
}

// A format is a kind of file, and its name in a folder of results.
type format struct {
	file     string
	write    func(*Results, io.Writer) error
	meetings bool // it shows who scored what against whom
}

const (
	jsonFile = "results.json"
	pageFile = "report.html"
)

var formats = []format{
	{"standings.csv", (*Results).writeCSV, false},
	{jsonFile, (*Results).writeJSON, false},
	{"standings.md", (*Results).writeMarkdown, false},
	{"standings.txt", (*Results).writeText, false},
	{"standings.xlsx", (*Results).writeWorkbook, true},
	{pageFile, (*Results).writePage, true},
}

// A target is a file to write.
type target struct {
	path string
	format
}

// targets returns the one file that out names by its extension, or else every format in the folder out.
func targets(out string) []target {
	extension := strings.ToLower(filepath.Ext(out))
	if info, err := os.Stat(out); err == nil && info.IsDir() {
		extension = ""
	}
	if alias, ok := map[string]string{".htm": ".html", ".markdown": ".md"}[extension]; ok {
		extension = alias
	}
	if kind := strings.TrimPrefix(extension, "."); slices.Contains(plots.Formats(), kind) {
		chart := func(r *Results, w io.Writer) error { return plots.Write(w, r.figures[0].Chart, kind) }
		return []target{{filepath.Clean(out), format{write: chart}}}
	}
	var all []target
	for _, f := range formats {
		if filepath.Ext(f.file) == extension {
			return []target{{filepath.Clean(out), f}}
		}
		all = append(all, target{filepath.Join(out, f.file), f})
	}
	return all
}

// HeadToHead returns how many of the leaders' meetings out has a use for.
func HeadToHead(out string) int {
	if out != "" && slices.ContainsFunc(targets(out), func(t target) bool { return t.meetings }) {
		return 100
	}
	return 0
}

// Check says, before the work starts, why results could not or must not be
// written to out. An output never replaces an input, by whatever name or link.
func Check(out string, inputs ...fs.FileInfo) error {
	all := targets(out)
	for _, t := range all {
		info, err := os.Stat(t.path)
		switch {
		case err != nil:
		case slices.ContainsFunc(inputs, func(input fs.FileInfo) bool { return os.SameFile(input, info) }):
			return fmt.Errorf("%s is an input, which --out would replace; choose another name", t.path)
		case !info.Mode().IsRegular():
			return fmt.Errorf("cannot write %s: it is not an ordinary file", t.path)
		}
	}
	if len(all) > 1 && exists(filepath.Join(out, pageFile)) && !exists(filepath.Join(out, jsonFile)) {
		return fmt.Errorf("%s holds the report of a run or an experiment, which --out would replace; choose another folder", out)
	}
	return checkFolder(filepath.Dir(all[0].path))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// checkFolder tries writing in a folder, or in the nearest above it that exists.
func checkFolder(path string) error {
	for !exists(path) && filepath.Dir(path) != path {
		path = filepath.Dir(path)
	}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; give --out a folder, or a name that ends in .csv, .json, .md, .txt, .xlsx or .html", path)
	}
	probe, err := os.CreateTemp(path, safefile.Partial)
	if err != nil {
		return fmt.Errorf("cannot write in %s: %w", path, folder.Cause(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

// Write writes each file whole or not at all, and returns their paths.
func (r *Results) Write(out string) (paths []string, err error) {
	all := targets(out)
	parent := filepath.Dir(all[0].path)
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make %s: %w", parent, folder.Cause(err))
	}
	for _, t := range all {
		if err := safefile.Write(t.path, func(w io.Writer) error { return t.write(r, w) }); err != nil {
			return paths, err
		}
		paths = append(paths, t.path)
	}
	return paths, nil
}
