package evolve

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

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
)

// formatVersion numbers the layout of run folders. A release opens every version up to its own.
const formatVersion = 1

// An Input names a file that a run was made from.
type Input struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

// A manifest is run.json: all that a run is made from. Like every file of a
// run it holds no time, worker count or folder name.
type manifest struct {
	Format     int              `json:"format"`
	Game       string           `json:"game"`
	Rules      games.RuleChoice `json:"rules"`
	Seed       games.Seed       `json:"seed"`
	Settings   Settings         `json:"settings"`
	FieldLabel string           `json:"field_label,omitempty"`
	Inputs     []Input          `json:"inputs,omitempty"`
	// Kept lists the folder's own copies of the field and the start entries.
	Kept    []Input  `json:"kept,omitempty"`
	Command []string `json:"command,omitempty"`
}

// GameOf returns the name of the game that a run folder is for, and its rules.
func GameOf(dir string) (name string, rules games.RuleChoice, err error) {
	m, err := readManifest(dir)
	return m.Game, m.Rules, err
}

func readManifest(dir string) (manifest, error) {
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
		return manifest{}, err
	}
	defer file.Close()
	m, err := parseManifest(file)
	if err != nil {
		return manifest{}, fmt.Errorf("%s %w", path, err)
	}
	return m, nil
}

// parseManifest's errors read on from the file's name.
func parseManifest(r io.Reader) (m manifest, err error) {
	contents, err := io.ReadAll(io.LimitReader(r, limit.SettingsBytes+1))
	if err != nil {
		return m, fmt.Errorf("cannot be read: %w", err)
	} else if len(contents) > limit.SettingsBytes {
		return m, fmt.Errorf("is damaged: it is over %d bytes long", limit.SettingsBytes)
	}
	// A later format may not fit the struct, so its number is looked at before the error.
	err = json.Unmarshal(contents, &m)
	switch {
	case m.Format > formatVersion:
		return m, laterFormat(m.Format)
	case err != nil:
		return m, fmt.Errorf("is damaged: %w", err)
	case m.Format < 1 || m.Game == "":
		return m, errors.New("is damaged, or is not a run's: it names no format or no game")
	case m.Seed != m.Settings.Seed:
		return m, errors.New("is damaged: it has two different seeds")
	}
	if err := m.Settings.checkRanges(); err != nil {
		return m, fmt.Errorf("is damaged: %w", err)
	}
	return m, nil
}

func laterFormat(version int) error {
	return fmt.Errorf("has format %d, but this release reads only up to %d; install a later one", version, formatVersion)
}

// fingerprint ties a checkpoint to its run. It leaves out what extending the run changes.
func (m manifest) fingerprint() string {
	m.Settings.Generations = 0
	return checksum(indented(m))
}

// indented returns JSON for people. It is given only types that always encode.
func indented[T manifest | []string](value T) []byte {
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
func decodeChecked[T checkpoint | []string](file io.ReadSeeker, offset int64, sum string, value *T) error {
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

// readKept returns the entries of one of a folder's own copies, or none if it has no such copy.
func readKept[E any](game *games.Capabilities[E], dir string, m manifest, name string) ([]E, error) {
	for _, kept := range m.Kept {
		if kept.Name != name {
			continue
		}
		path := filepath.Join(dir, name)
		file, err := openRegular(path)
		if err != nil {
			return nil, fmt.Errorf("the run cannot go on without its entries: %w", err)
		}
		defer file.Close()
		var notations []string
		var entries []E
		if err = decodeChecked(file, 0, kept.SHA256, &notations); err == nil {
			entries, err = parseAll(game, notations)
		}
		if err != nil {
			return nil, fmt.Errorf("%s is damaged: %w; put back a good copy, or start a new run", path, err)
		}
		return entries, nil
	}
	return nil, nil
}

// reread returns the manifest as it would be read back from its file.
func (m manifest) reread() (manifest, error) {
	m, err := parseManifest(bytes.NewReader(indented(m)))
	if err != nil {
		return m, fmt.Errorf("the run's %s %w", manifestFile, err)
	}
	return m, nil
}
