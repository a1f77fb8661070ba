package store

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

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A Manifest says what a folder is for. It is the first file written there.
type Manifest struct {
	Format  int        `json:"format"`
	Program string     `json:"program"` // the version that last worked there
	Name    string     `json:"name"`
	Origin  string     `json:"origin"`
	Design  string     `json:"design"`
	Seed    games.Seed `json:"seed"`
	Runs    int        `json:"runs"`
	Shard   Shard      `json:"shard,omitzero"`
	// Command repeats the whole experiment, in the words of the program that ran it.
	Command *string `json:"command"`
}

func ProgramVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return ""
}

// impliedCommand is the command of a manifest that has no key for one. The only
// program that wrote such manifests put this line in their reports.
func (m Manifest) impliedCommand() string {
	command := text.Command("contender", "experiment", "run", m.Origin, "--seed", fmt.Sprint(m.Seed), "--runs", strconv.Itoa(m.Runs))
	if m.Origin == "-" {
		command += " < " + sourceFile
	}
	return command
}

// IsFolder reports whether path is a folder that an experiment was run into.
func IsFolder(path string) bool {
	_, err := os.Stat(filepath.Join(path, manifestFile))
	return err == nil
}

func ReadManifest(path string) (Manifest, error) {
	var m Manifest
	name := filepath.Join(path, manifestFile)
	data, err := readAtMost(name, limit.SettingsBytes)
	if err != nil && !IsFolder(path) && !errors.Is(err, fs.ErrPermission) {
		return m, notAFolder(path)
	} else if err != nil {
		return m, err
	}
	err = json.Unmarshal(data, &m)
	if m.Format > spec.Format {
		return m, fmt.Errorf("%s is of format %d, but this program reads up to %d; a newer version is needed", name, m.Format, spec.Format)
	}
	if err = cmp.Or(err, limit.Check("format", m.Format, 1, spec.Format), limit.Check("runs", m.Runs, 1, limit.Runs), m.Shard.Check()); err != nil {
		return m, damagedManifest(path, err)
	}
	if m.Command == nil {
		m.Command = new(m.impliedCommand())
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

var errManifest = errors.New("running the experiment into this folder again, with the same seed, restores it and keeps the finished runs")

func damagedManifest(path string, cause error) error {
	return fmt.Errorf("%s is damaged: %w; %w", filepath.Join(path, manifestFile), cause, errManifest)
}
