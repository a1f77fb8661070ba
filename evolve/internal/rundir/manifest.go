package rundir

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/contender/contender/evolve/outlook"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// formatVersion numbers the layout of run folders. A release opens every version up to its own.
// A run is stored in the first version that can hold it.
const (
	firstFormat = 1
	// SecondFormat added a requirement, a forecast contest, the choice of parents and the
	// models that need a field, which an earlier release would ignore or take for damage.
	SecondFormat  = 2
	formatVersion = SecondFormat
)

// An Input names a file that a run was made from.
type Input struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

// A Manifest is run.json: all that a run is made from. Like every file of a
// run it holds no time, worker count or folder name.
type Manifest struct {
	Format     int              `json:"format"`
	Game       string           `json:"game"`
	Rules      games.RuleChoice `json:"rules"`
	Seed       games.Seed       `json:"seed"`
	Settings   json.RawMessage  `json:"settings"`
	FieldLabel string           `json:"field_label,omitempty"`
	Contest    *outlook.Contest `json:"contest,omitempty"`
	Inputs     []Input          `json:"inputs,omitempty"`
	// Kept lists the folder's own copies of the field and the start entries.
	Kept    []Input  `json:"kept,omitempty"`
	Command []string `json:"command,omitempty"`

	shown shownSettings
}

// shownSettings are those of evolve.Settings that tables and charts depend on.
// The manifest keeps the rest as they were written, so that a later release's
// new settings do not change an old run's fingerprint.
type shownSettings struct {
	Seed                                       games.Seed
	Model, Opponents, Schedule                 string
	Population, Generations, Events, Yardstick int
	Unranked                                   bool
}

func (s shownSettings) meetsField() bool { return s.Opponents != "population" }

// Title names a game and its rules.
func Title(name string, rules games.RuleChoice) string {
	if rules.String() == "" {
		return text.Plain(name)
	}
	return text.Plain(name + " (" + rules.String() + ")")
}

// ReadManifest reads what the run in a folder is made from.
func ReadManifest(dir string) (Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	file, err := openRegular(path)
	if err != nil {
		switch info, folderErr := os.Stat(dir); {
		case errors.Is(folderErr, fs.ErrNotExist):
			err = fmt.Errorf("there is no run folder %s: %w", dir, fs.ErrNotExist)
		case folderErr == nil && !info.IsDir():
			err = fmt.Errorf("%s is a file; give the run's folder", dir)
		case errors.Is(err, fs.ErrNotExist):
			err = fmt.Errorf("%s holds no run: it has no %s", dir, manifestFile)
		}
		return Manifest{}, err
	}
	defer file.Close()
	m, err := parseManifest(file)
	if err != nil {
		return Manifest{}, fmt.Errorf("%s %w", path, err)
	}
	return m, nil
}

// parseManifest's errors read on from the file's name.
func parseManifest(r io.Reader) (m Manifest, err error) {
	contents, err := io.ReadAll(io.LimitReader(r, limit.SettingsBytes+1))
	if err != nil {
		return m, fmt.Errorf("cannot be read: %w", err)
	} else if len(contents) > limit.SettingsBytes {
		return m, fmt.Errorf("is damaged: it is over %d bytes long", limit.SettingsBytes)
	}
	// A later format may not fit the struct, so its number is looked at before the error.
	if err = json.Unmarshal(contents, &m); err == nil && m.Settings != nil {
		err = json.Unmarshal(m.Settings, &m.shown)
	}
	switch {
	case m.Format > formatVersion:
		return m, laterFormat(m.Format)
	case err != nil:
		return m, fmt.Errorf("is damaged: %w", err)
	case m.Format < 1 || m.Game == "" || m.Settings == nil:
		return m, errors.New("is damaged, or is not a run's: it names no format, game or settings")
	case m.Seed != m.shown.Seed:
		return m, errors.New("is damaged: it has two different seeds")
	}
	return m, nil
}

func laterFormat(version int) error {
	return fmt.Errorf("has format %d, but this release reads only up to %d; install a later one", version, formatVersion)
}

// fingerprint ties a checkpoint to its run. It leaves out what extending the run changes.
func (m Manifest) fingerprint() string { return checksum(indented(m.withGenerations(0))) }

var generationsSetting = regexp.MustCompile(`"generations":\s*\d+`)

func (m Manifest) withGenerations(n int) Manifest {
	m.Settings = generationsSetting.ReplaceAll(m.Settings, fmt.Appendf(nil, `"generations":%d`, n))
	m.shown.Generations = n
	return m
}

// indented returns JSON for people. It is given only types that always encode.
func indented[T Manifest | []string](value T) []byte {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(value)
	return buffer.Bytes()
}

func checksum(contents []byte) string {
	sum := sha256.Sum256(contents)
	return hex.EncodeToString(sum[:])
}

// errChecksum reads on from "is damaged: ".
var errChecksum = errors.New("its checksum does not match its contents")

// decodeChecked decodes the JSON that follows offset. It checks the sum first,
// so that it never allocates for a damaged file.
func decodeChecked[T Checkpoint | []string](file io.ReadSeeker, offset int64, sum string, value *T) error {
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return err
	}
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return err
	} else if hex.EncodeToString(hash.Sum(nil)) != sum {
		return errChecksum
	}
	if _, err := file.Seek(offset, io.SeekStart); err != nil {
		return err
	}
	return json.NewDecoder(file).Decode(value)
}

// openRegular opens a file that has an end: not a pipe, a device or a folder.
func openRegular(path string) (*os.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not an ordinary file", path)
	}
	return os.Open(path)
}
