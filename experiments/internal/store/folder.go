// Package store keeps an experiment's folder: its manifest, copies of its
// inputs, and a file for each finished run.
package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// What a folder holds besides its results.
const (
	manifestFile  = "experiment.json"
	sourceFile    = "experiment.toml"
	fieldsFolder  = "fields"
	scriptsFolder = "scripts"
	runsFolder    = "runs"
)

func readAtMost(name string, most int64) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, most))
}

// A Folder is an experiment, with a seed and a number of runs, and the folder where they are kept.
type Folder struct {
	Path string
	Manifest
	*spec.File
}

// Open reads an experiment back from the copies that its folder keeps. It does not open the game.
func Open(path string) (*Folder, error) {
	m, err := ReadManifest(path)
	if err != nil {
		return nil, err
	}
	f := &Folder{Path: path, Manifest: m}
	source, err := readAtMost(f.SourcePath(), limit.SettingsBytes+1)
	if err == nil {
		f.File, err = spec.Parse(bytes.NewReader(source), func(string) []string { return nil }, spec.Locator{Field: f.fieldPath, Script: f.scriptPath})
		err = tomlfile.In(f.SourcePath(), err)
	}
	if err == nil && f.Hash() != m.Design {
		err = fmt.Errorf("%s or a file that it names has been changed since the runs beside it were made", f.SourcePath())
	}
	if err != nil {
		return nil, fmt.Errorf("%w\nTo restore it and keep the finished runs, run %s again with %s", err, cmp.Or(text.Plain(m.Origin), "the experiment"), f.options())
	}
	f.ByLead = m.KeepsLeads
	if err := f.CheckRuns(m.Runs); err != nil {
		return nil, damagedManifest(path, err)
	}
	if f.allRunsAreForeign() {
		return nil, damagedManifest(path, fmt.Errorf("none of the runs beside it has the seed %d", m.Seed))
	}
	return f, nil
}

// SetFile gives the folder its file with all that depends on the game filled in.
// It refuses a game whose parameters are not those of the folder's runs.
func (f *Folder) SetFile(file *spec.File) error {
	then := f.InForce
	f.File, f.KeepsLeads, f.InForce = file, file.ByLead, nil
	for _, a := range f.Arms {
		gameFile := a.Rules.GameFile
		if gameFile.Name != "" {
			gameFile.Name = filepath.Base(gameFile.Name) // each shard may have reached it by another path
		}
		f.InForce = append(f.InForce, armInForce{a.Name, a.SettingsByKey(), a.ParameterValues, gameFile})
	}
	if err := checkParameters(then, f.InForce); err != nil {
		return outdir.Taken("%s holds runs under other rules: %v", f.Path, err)
	}
	return nil
}

// options names those that fill this folder.
func (f *Folder) options() string {
	options := fmt.Sprintf("Options.Seed=%d Options.Runs=%d", f.Seed, f.Runs)
	if f.Shard != (Shard{}) {
		options += " Options.Shard=" + f.Shard.String()
	}
	return options + " Options.Folder=" + text.Command(f.Path)
}

// DefaultPath is named after the experiment, its seed and its runs, so that a rerun finds it again.
func (f *Folder) DefaultPath() string {
	safe := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>| `, r) || r < ' ' {
			return '-'
		}
		return r
	}, f.Name)
	hash := sha256.Sum256(fmt.Append(nil, f.Design, f.Seed, f.Runs))
	name := fmt.Sprintf("%s-%x", safe, hash[:3])
	if f.Shard != (Shard{}) {
		name += fmt.Sprintf("-shard-%d-of-%d", f.Shard.Number, f.Shard.Count)
	}
	return filepath.Join("runs", name)
}

// SourcePath returns the path of the folder's copy of the experiment file.
func (f *Folder) SourcePath() string { return f.PathOf(sourceFile) }

// PathOf returns the path of a file in the folder.
func (f *Folder) PathOf(name string) string { return filepath.Join(f.Path, name) }

func (f *Folder) fieldPath(field *spec.Field) string {
	return filepath.Join(f.Path, fieldsFolder, field.Name+filepath.Ext(field.FileName))
}

// scriptPath numbers the copies, since scripts from different folders may share a name.
func (f *Folder) scriptPath(i int, name string) string {
	return filepath.Join(f.Path, scriptsFolder, fmt.Sprintf("%d-%s", i+1, filepath.Base(name)))
}

// Claim locks the folder and makes it this experiment's, unless it holds anything else.
func (f *Folder) Claim() (unlock func(), err error) {
	if !outdir.Vacant(f.Path) && !IsFolder(f.Path) && !f.hasOwnRun() {
		return nil, outdir.Taken("%s holds other files; give Options.Folder a new or empty folder", f.Path)
	}
	if unlock, err = (outdir.Folder{Path: f.Path, Kind: outdir.Experiment}).Claim(nil); err != nil {
		return nil, err
	}
	if err = f.checkSameExperiment(); err == nil {
		err = f.writeInputs()
	}
	if err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func (f *Folder) checkSameExperiment() error {
	if !IsFolder(f.Path) {
		return nil
	}
	there, err := ReadManifest(f.Path)
	switch {
	case (errors.Is(err, errManifest) || err == nil && there.Shard == f.Shard) && f.hasOwnRun():
		return nil // whatever has become of the manifest
	case err != nil:
		return err
	case there.Design != f.Design:
		return outdir.Taken("%s holds a different experiment (%s, with other settings, measures, fields or scripts); give Options.Folder another folder", f.Path, text.Quote(there.Name))
	case there.Seed != f.Seed:
		return outdir.Taken("%s holds runs with the seed %d, not %d; give Options.Folder another folder", f.Path, there.Seed, f.Seed)
	case there.Shard != f.Shard:
		return outdir.Taken("%s holds %s, not %s; give each a folder of its own with Options.Folder", f.Path, there.Shard.Describe(), f.Shard.Describe())
	}
	return nil
}

// writeInputs writes all that the folder needs in order to stand alone.
func (f *Folder) writeInputs() error {
	data, err := json.MarshalIndent(f.Manifest, "", "  ")
	if err != nil {
		return err
	}
	if err := outdir.WriteBytes(f.PathOf(manifestFile), append(data, '\n')); err != nil {
		return err
	}
	for _, field := range f.Fields {
		if field.FileName != "" {
			if err := writeBelow(f.fieldPath(field), field.Contents); err != nil {
				return err
			}
		}
	}
	for i, script := range f.Scripts {
		if err := writeBelow(f.scriptPath(i, script.Name), []byte(script.Text)); err != nil {
			return err
		}
	}
	for arm := range f.Arms {
		outdir.Sweep(filepath.Dir(f.recordPath(Job{Arm: arm})))
	}
	return outdir.WriteBytes(f.SourcePath(), f.Text)
}

func writeBelow(name string, data []byte) error {
	if err := outdir.MakeDir(filepath.Dir(name)); err != nil {
		return err
	}
	return outdir.WriteBytes(name, data)
}
