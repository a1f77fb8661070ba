package experiments

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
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
	command := text.Command(append(words, more...)...)
	if m.Origin == standardInput {
		command += " < " + sourceFile
	}
	return command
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
	if err != nil && !IsFolder(path) && !errors.Is(err, fs.ErrPermission) {
		return m, notAFolder(path)
	} else if err != nil {
		return m, err
	}
	err = json.Unmarshal(data, &m)
	if m.Format > format {
		return m, fmt.Errorf("%s is of format %d, but this contender reads up to %d; a newer one is needed", name, m.Format, format)
	}
	if err = cmp.Or(err, limit.Check("format", m.Format, 1, format), limit.Check("runs", m.Runs, 1, limit.Runs), m.Shard.check()); err != nil {
		return m, damagedManifest(path, err)
	}
	return m, nil
}

func notAFolder(path string) error {
	err := fmt.Errorf("%s is not an experiment's folder: it has no %s", path, manifestFile)
	inside, _ := os.ReadDir(path) // only to improve the message
	if slices.ContainsFunc(inside, func(entry fs.DirEntry) bool { return IsFolder(filepath.Join(path, entry.Name())) }) {
		return fmt.Errorf("%w; for the folders inside it, give %s", err, filepath.Join(path, "*"))
	}
	return err
}

var errManifest = errors.New("the command that filled the folder, with the same seed, restores it and keeps the finished runs")

func damagedManifest(path string, cause error) error {
	return fmt.Errorf("%s is damaged: %w; %w", filepath.Join(path, manifestFile), cause, errManifest)
}
