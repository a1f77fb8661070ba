// Package rundir is a run's folder: its manifest and checkpoint, and the tables,
// charts and report that are made from those two alone. It knows no game, and
// holds entries in their notation.
package rundir

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/contender/contender/internal/gallery"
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
	populationFile = "population.csv"
	championsFile  = "champions.csv"
	mapFile        = "map.csv"
)

// A Dir is a run's folder, which this process has locked until Close.
type Dir struct {
	Path     string
	Manifest Manifest
	Close    func()
	due      time.Time // of the next checkpoint

	// Warnings are about the charts that have been drawn.
	Warnings []string
}

// Create starts a run's folder, with its own copies of the field, the start entries and any script.
func Create(path string, m Manifest, field, start []string) (*Dir, error) {
	m.Format = max(m.Format, firstFormat)
	var documents []document
	keep := func(name string, entries []string) {
		if len(entries) > 0 {
			contents := indented(entries)
			documents, m.Kept = append(documents, document{name, contents}), append(m.Kept, Input{name, checksum(contents)})
		}
	}
	keep(fieldFile, field)
	keep(startFile, start)
	if script := m.Rules.Script.Text; script != "" {
		documents = append(documents, document{outdir.ScriptFile, []byte(script)}) // for people; the run reads the manifest's
	}
	// From here on the manifest is as Open would read it: JSON mends names that are not UTF-8.
	m, err := parseManifest(bytes.NewReader(indented(m)))
	if err != nil {
		return nil, fmt.Errorf("the run's %s %w", manifestFile, err)
	}
	folder := outdir.Folder{Path: path, Kind: outdir.Run, Replaces: func(name string) bool {
		// An equal copy is what a run killed in its first moments leaves.
		return slices.ContainsFunc(documents, func(d document) bool { return d.name == name && d.isIn(path) })
	}}
	for _, d := range documents {
		folder.Files = append(folder.Files, d.name)
	}
	release, err := folder.Claim(func(dir string) error {
		return writeAll(dir, append(documents, document{manifestFile, indented(m)})...)
	})
	return &Dir{Path: path, Manifest: m, Close: release}, err
}

// Open locks the folder of a run that has been started.
func Open(path string) (*Dir, error) {
	// Look before locking, so as not to leave a lock in a folder that is no run's.
	if _, err := ReadManifest(path); err != nil {
		return nil, err
	}
	unlock, err := outdir.Lock(path)
	if err != nil {
		return nil, err
	}
	m, err := ReadManifest(path)
	if err != nil {
		unlock()
		return nil, err
	}
	return &Dir{Path: path, Manifest: m, Close: unlock}, nil
}

// Entries returns a folder's own copies of the field and the start entries, as parse reads them.
func Entries[E any](d *Dir, parse func(notations []string) ([]E, error)) (field, start []E, err error) {
	for _, kept := range d.Manifest.Kept {
		entries := &field
		if kept.Name == startFile {
			entries = &start
		} else if kept.Name != fieldFile {
			continue
		}
		path := filepath.Join(d.Path, kept.Name)
		file, err := openRegular(path)
		if err != nil {
			return nil, nil, fmt.Errorf("the run cannot go on without its entries: %w", err)
		}
		defer file.Close()
		var notations []string
		if err = decodeChecked(file, 0, kept.SHA256, &notations); err == nil {
			*entries, err = parse(notations)
		}
		if err != nil {
			return nil, nil, fmt.Errorf("%s is damaged: %w; put back a good copy, or start a new run", path, err)
		}
	}
	return field, start, nil
}

// Checkpoint returns the last one saved, or nil if the run was stopped before it had one.
func (d *Dir) Checkpoint() (*Checkpoint, error) { return readCheckpoint(d.Path, d.Manifest) }

// DamagedCheckpoint returns the error for a checkpoint that makes no sense to the run.
func (d *Dir) DamagedCheckpoint(cause error) error { return damagedCheckpoint(d.Path, cause) }

// DamagedManifest returns the same for the manifest. The fault is the file's,
// so the error does not match what the cause does.
func (d *Dir) DamagedManifest(cause error) error {
	return fmt.Errorf("%s is damaged: %v", filepath.Join(d.Path, manifestFile), cause)
}

// SetGenerations changes how many generations the run is to have.
func (d *Dir) SetGenerations(n int) error {
	if n == d.Manifest.shown.Generations {
		return nil
	}
	d.Manifest = d.Manifest.withGenerations(n)
	return writeAll(d.Path, document{manifestFile, indented(d.Manifest)})
}

// SaveIfDue saves a checkpoint and the history twice a second, or less often if that
// would take over a twentieth of the time. The clock decides only how much a kill can undo.
func (d *Dir) SaveIfDue(snapshot func() *Checkpoint) error {
	began := time.Now()
	if began.Before(d.due) {
		return nil
	}
	c := snapshot()
	err := d.save(c)
	if err == nil {
		err = writeAll(d.Path, historyTable(d.Manifest.shown, c))
	}
	d.due = time.Now().Add(max(500*time.Millisecond, 20*time.Since(began)))
	return err
}

// SaveStopped saves a run that was interrupted, with the entries that led it.
func (d *Dir) SaveStopped(c *Checkpoint, leaders []Finalist) error {
	if err := d.save(c); err != nil {
		return err
	}
	return writeAll(d.Path, append(savedRun{d.Manifest, c}.stateTables(), bestTable(leaders, nil))...)
}

// Publish writes a finished run's files. The checkpoint goes last, so one with
// findings vouches for the rest.
func (d *Dir) Publish(c *Checkpoint, workers int) error {
	run := savedRun{d.Manifest, c}
	if err := writeAll(d.Path, run.tables()...); err != nil {
		return err
	}
	if _, err := (gallery.Request{Out: d.Path, Workers: workers, Warnings: &d.Warnings}).Fill(run.report()); err != nil {
		return err
	}
	return d.save(c)
}

// Repair publishes a finished run again if one of its files is lost, or a table changed.
func (d *Dir) Repair(c *Checkpoint, workers int) error {
	run, whole := savedRun{d.Manifest, c}, outdir.Exists(filepath.Join(d.Path, outdir.ReportFile))
	for _, table := range run.tables() {
		whole = whole && table.isIn(d.Path)
	}
	for _, figure := range gallery.Figures(run.report()) {
		whole = whole && outdir.Exists(filepath.Join(d.Path, figure.Name+".png"))
	}
	if whole {
		return nil
	}
	return d.Publish(c, workers)
}

func (d *Dir) save(c *Checkpoint) error {
	c.Run = d.Manifest.fingerprint()
	return outdir.Write(filepath.Join(d.Path, checkpointFile), c.write)
}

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
