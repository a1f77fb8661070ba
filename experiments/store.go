package experiments

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/folder"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/safefile"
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

// A manifest says what a folder is for. It is the first file written there.
type manifest struct {
	Format  int        `json:"format"`
	Program string     `json:"program"` // the version that last worked there
	Name    string     `json:"name"`
	Origin  string     `json:"origin"`
	Design  string     `json:"design"`
	Seed    games.Seed `json:"seed"`
	Runs    int        `json:"runs"`
	Shard   Shard      `json:"shard,omitzero"`
}

func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}

// command returns the command line that fills such a folder.
func (m manifest) command(more ...string) string {
	words := []string{"contender", "experiment", "run", m.Origin, "--seed", strconv.FormatUint(uint64(m.Seed), 10), "--runs", strconv.Itoa(m.Runs)}
	if m.Shard != (Shard{}) {
		words = append(words, "--shard", m.Shard.String())
	}
	return text.Command(append(words, more...)...)
}

// IsFolder reports whether path is a folder that an experiment was run into.
func IsFolder(path string) bool {
	_, err := os.Stat(filepath.Join(path, manifestFile))
	return err == nil
}

func readManifest(path string) (manifest, error) {
	var m manifest
	name := filepath.Join(path, manifestFile)
	data, err := readAtMost(name, limit.SettingsBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf("%s is not an experiment's folder: it has no %s", path, manifestFile)
	} else if err != nil {
		return m, err
	}
	err = json.Unmarshal(data, &m)
	if m.Format > format {
		return m, fmt.Errorf("%s is of format %d, but this contender reads up to %d; a newer one is needed", name, m.Format, format)
	}
	if err = cmp.Or(err, limit.Check("format", m.Format, 1, format), limit.Check("runs", m.Runs, 1, limit.Runs), m.Shard.check()); err != nil {
		return m, fmt.Errorf("%s is damaged: %w", name, err)
	}
	return m, nil
}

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
		return nil, fmt.Errorf("%s is damaged: %w", filepath.Join(path, manifestFile), err)
	}
	return f, nil
}

func (f *store) file(name string) string { return filepath.Join(f.path, name) }

func (f *store) fieldPath(field *field) string {
	return filepath.Join(f.path, fieldsFolder, field.name+filepath.Ext(field.file))
}

// occupy locks the folder and makes it this experiment's, unless it holds anything else.
func (f *store) occupy() (unlock func(), err error) {
	if !folder.Vacant(f.path) && !IsFolder(f.path) {
		return nil, fmt.Errorf("%s holds other files; give --out a new or empty folder", f.path)
	}
	if err := os.MkdirAll(f.path, 0o777); err != nil {
		return nil, fmt.Errorf("cannot make the folder %s: %w; choose another place with --out", f.path, folder.Cause(err))
	}
	if unlock, err = folder.Lock(f.path); err != nil {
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
	case err != nil:
		return err
	case there.Design != f.Design:
		return fmt.Errorf("%s holds a different experiment (%s, with other settings, measures or fields); give --out another folder", f.path, text.Quote(there.Name))
	case there.Seed != f.Seed:
		return fmt.Errorf("%s holds runs with the seed %d, not %d; give --out another folder", f.path, there.Seed, f.Seed)
	case there.Shard != f.Shard:
		return fmt.Errorf("%s holds %s, not %s; give each a folder of its own with --out", f.path, there.Shard.describe(), f.Shard.describe())
	}
	return nil
}

// furnish writes all that the folder needs in order to stand alone.
func (f *store) furnish() error {
	data, err := json.MarshalIndent(f.manifest, "", "  ")
	if err != nil {
		return err
	}
	if err := safefile.WriteBytes(f.file(manifestFile), append(data, '\n')); err != nil {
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
		folder.Sweep(filepath.Dir(f.recordPath(job{arm: arm})))
	}
	return safefile.WriteBytes(f.file(sourceFile), f.source)
}

func writeBelow(name string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return safefile.WriteBytes(name, data)
}

// A job is one run of one arm, both counted from 0.
type job struct{ arm, run int }

func (f *store) recordPath(j job) string {
	return filepath.Join(f.path, runsFolder, fmt.Sprintf("arm-%03d", j.arm+1), fmt.Sprintf("run-%04d.json", j.run+1))
}

// A sealedRecord is the file of a finished run.
type sealedRecord struct {
	// Seal is a hash of the record and of whose it is, which shows up both damage and a stray file.
	Seal   string          `json:"seal"`
	Record json.RawMessage `json:"record"`
}

func (f *store) seal(j job, record []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%s %d %d %d %s", f.Design, f.Seed, j.arm, j.run, record)))
}

func (f *store) save(j job, r *record) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return writeBelow(f.recordPath(j), fmt.Appendf(nil, "{\"seal\":%q,\"record\":%s}\n", f.seal(j, data), data))
}

var errDamaged = errors.New("is damaged, or belongs to another run")

// load returns a finished run. The error is fs.ErrNotExist if there is none.
func (f *store) load(j job) (*record, error) {
	data, err := readAtMost(f.recordPath(j), limit.FileBytes)
	if err != nil {
		return nil, err
	}
	var sealed sealedRecord
	r := new(record)
	if json.Unmarshal(data, &sealed) != nil || sealed.Seal != f.seal(j, sealed.Record) || json.Unmarshal(sealed.Record, r) != nil {
		return nil, fmt.Errorf("%s %w", f.recordPath(j), errDamaged)
	}
	return r, nil
}

// loadFinished is load for a run that should be there, and says what to do if it is not.
func (f *store) loadFinished(j job) (*record, error) {
	r, err := f.load(j)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s is unfinished: run %d of the arm %s is missing", f.path, j.run+1, text.Quote(f.arms[j.arm].name))
	} else if !errors.Is(err, errDamaged) {
		return r, err
	}
	return nil, fmt.Errorf("%w; finish it with: %s", err, text.Command("contender", "resume", f.path))
}
