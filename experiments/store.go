package experiments

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// What a folder holds besides its results.
const (
	manifestFile = "experiment.json"
	sourceFile   = "experiment.toml"
	fieldsFolder = "fields"
	runsFolder   = "runs"
)

func readAtMost(name string, most int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, most))
}

// A store is an experiment, with a seed and a number of runs, and the folder where they are kept.
type store struct {
	path string
	manifest
	*Experiment
}

// openStore reads an experiment back from the copies that its folder keeps.
func openStore(path string, known []Game) (*store, error) {
	m, err := readManifest(path)
	if err != nil {
		return nil, err
	}
	f, name := &store{path: path, manifest: m}, filepath.Join(path, sourceFile)
	source, err := readAtMost(name, limit.SettingsBytes+1)
	if err == nil {
		f.Experiment, err = read(bytes.NewReader(source), known, f.fieldPath)
		err = tomlfile.In(name, err)
	}
	if err == nil && f.design != m.Design {
		err = fmt.Errorf("%s or a field's file has been changed since the runs beside it were made", name)
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nThis restores it and keeps the finished runs: %s", err, m.command("--out", path))
	}
	f.name, f.origin = m.Name, m.Origin
	if err := f.checkRuns(m.Runs); err != nil {
		return nil, damagedManifest(path, err)
	}
	if f.hasOnlyStrays() {
		return nil, damagedManifest(path, fmt.Errorf("none of the runs beside it has the seed %d", m.Seed))
	}
	return f, nil
}

func (f *store) file(name string) string { return filepath.Join(f.path, name) }

func (f *store) fieldPath(field *field) string {
	return filepath.Join(f.path, fieldsFolder, field.name+filepath.Ext(field.file))
}

// occupy locks the folder and makes it this experiment's, unless it holds anything else.
func (f *store) occupy() (unlock func(), err error) {
	if !outdir.Vacant(f.path) && !IsFolder(f.path) && !f.hasOwnRun() {
		return nil, outdir.Taken("%s holds other files; give --out a new or empty folder", f.path)
	}
	if unlock, err = (outdir.Folder{Path: f.path, Kind: outdir.Experiment}).Claim(nil); err != nil {
		return nil, err
	}
	if err = f.checkOccupant(); err == nil {
		err = f.furnish()
	}
	if err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func (f *store) checkOccupant() error {
	if !IsFolder(f.path) {
		return nil
	}
	there, err := readManifest(f.path)
	switch {
	case (errors.Is(err, errManifest) || err == nil && there.Shard == f.Shard) && f.hasOwnRun():
		return nil // whatever has become of the manifest
	case err != nil:
		return err
	case there.Design != f.Design:
		return outdir.Taken("%s holds a different experiment (%s, with other settings, measures or fields); give --out another folder", f.path, text.Quote(there.Name))
	case there.Seed != f.Seed:
		return outdir.Taken("%s holds runs with the seed %d, not %d; give --out another folder", f.path, there.Seed, f.Seed)
	case there.Shard != f.Shard:
		return outdir.Taken("%s holds %s, not %s; give each a folder of its own with --out", f.path, there.Shard.describe(), f.Shard.describe())
	}
	return nil
}

// furnish writes all that the folder needs in order to stand alone.
func (f *store) furnish() error {
	data, err := json.MarshalIndent(f.manifest, "", "  ")
	if err != nil {
		return err
	}
	if err := outdir.WriteBytes(f.file(manifestFile), append(data, '\n')); err != nil {
		return err
	}
	for _, field := range f.fields {
		if field.file != "" {
			if err := writeBelow(f.fieldPath(field), field.raw); err != nil {
				return err
			}
		}
	}
	for arm := range f.arms {
		outdir.Sweep(filepath.Dir(f.recordPath(job{arm: arm})))
	}
	return outdir.WriteBytes(f.file(sourceFile), f.source)
}

func writeBelow(name string, data []byte) error {
	if err := outdir.MakeDir(filepath.Dir(name)); err != nil {
		return err
	}
	return outdir.WriteBytes(name, data)
}
