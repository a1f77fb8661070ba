package evolve

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"

	"github.com/contender/contender/internal/outdir"
)

// The files of a run folder, besides its charts.
const (
	manifestFile   = "run.json"
	fieldFile      = "field.json"
	startFile      = "start.json"
	checkpointFile = "checkpoint"
	historyFile    = "history.csv"
	bestFile       = "best.csv"
	opponentsFile  = "opponents.csv"
	reportFile     = "report.html"
)

// A document is a file's name and contents.
type document struct {
	name     string
	contents []byte
}

// isIn reports whether the folder holds this very document.
func (d document) isIn(dir string) bool {
	path := filepath.Join(dir, d.name)
	if info, err := os.Stat(path); err != nil || info.Size() != int64(len(d.contents)) {
		return false
	}
	contents, err := os.ReadFile(path)
	return err == nil && bytes.Equal(contents, d.contents)
}

func writeAll(dir string, documents ...document) error {
	for _, d := range documents {
		if err := outdir.WriteBytes(filepath.Join(dir, d.name), d.contents); err != nil {
			return err
		}
	}
	return nil
}

func exists(dir, name string) bool { return outdir.Exists(filepath.Join(dir, name)) }

// found starts a run folder with its first documents, the manifest last, and locks it.
func found(dir string, documents []document) (unlock func(), err error) {
	folder := outdir.Folder{Path: dir, Kind: outdir.Run, Replaces: func(name string) bool {
		// An equal copy is what a run killed in its first moments leaves.
		return name != manifestFile && slices.ContainsFunc(documents, func(d document) bool { return d.name == name && d.isIn(dir) })
	}}
	for _, d := range documents {
		folder.Files = append(folder.Files, d.name)
	}
	for _, chart := range chartNames {
		folder.Files = append(folder.Files, chart+".png")
	}
	return folder.Claim(func(dir string) error { return writeAll(dir, documents...) })
}
