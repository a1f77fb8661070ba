package store

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/rulefile"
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
	// KeepsLeads is [spec.File.ByLead].
	KeepsLeads bool         `json:"by_lead,omitempty"`
	InForce    []armInForce `json:"arms"`
}

// An armInForce says what an arm's runs were made under, with the defaults filled in.
type armInForce struct {
	Name       string            `json:"name"`
	Settings   map[string]string `json:"settings"`
	Parameters map[string]string `json:"parameters"`
	GameFile   games.Script      `json:"game_file,omitzero"`
}

// GameFile returns what the folder keeps of a game file, which is nothing if its game had none.
func (m Manifest) GameFile() games.Script {
	if len(m.InForce) == 0 {
		return games.Script{}
	}
	return m.InForce[0].GameFile
}

// checkParameters refuses runs that were made under other values of the game's
// parameters. The names of rule sets, and parameters that only one side has, do not matter.
func checkParameters(then, now []armInForce) error {
	for i := range min(len(then), len(now)) {
		if err := rulefile.CompareGameFiles(then[i].GameFile, now[i].GameFile); err != nil {
			return err
		}
		for _, key := range slices.Sorted(maps.Keys(then[i].Parameters)) {
			if value, ok := now[i].Parameters[key]; ok && value != then[i].Parameters[key] {
				return fmt.Errorf("the game's parameter %s was %s, and is now %s", text.Quote(key), text.Quote(then[i].Parameters[key]), text.Quote(value))
			}
		}
	}
	return nil
}

// ProgramVersion returns the version of the running program, if it has one.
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

// ReadManifest reads and checks a folder's manifest, and fills in what an earlier release left out.
func ReadManifest(path string) (Manifest, error) {
	var m Manifest
	name := filepath.Join(path, manifestFile)
	data, err := readAtMost(name, limit.FileBytes)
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
	if m.InForce == nil {
		m.KeepsLeads = true // as all folders did before they listed their arms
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
