// Package program is a game that another process plays, in any language.
//
// A game file, in TOML, names the command and describes the entries. The program
// reads one request a line, {"a": …, "b": …, "seed": 7}, and answers each in
// order with {"points": [3, 1]} or {"error": "why"}. A process starts for each
// goroutine that plays at once, and ends when the game is closed.
//
// A game file runs code, so give [Read] only a path that the user has chosen.
// Results and folders keep the file without its command, which [Stored] opens.
package program

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/rulefile"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// NamesFile reports whether a game's name is the path of a game file.
func NamesFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".toml") }

// A File is a game file that has been read and found sound.
type File struct {
	path string
	// The program, of which a stored file has none.
	command        []string
	folder         string
	timeoutSeconds float64

	name, rankingWord                 string
	ranking                           games.Ranking
	certain, seatsMatter, constantSum bool
	matchSeconds                      float64
	entries                           entryKeys
	shape                             shape
	examples                          []Entry
}

// Read reads a game file, and starts nothing. An error begins with the path, and with a line where there is one.
func Read(path string) (*File, error) {
	opened, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the game file: %w", err)
	}
	defer opened.Close()
	source, err := tomlfile.ReadAll(opened)
	if err != nil {
		return nil, tomlfile.In(path, err)
	}
	f, err := parse(path, source, true)
	if err == nil {
		f.folder, err = filepath.Abs(filepath.Dir(path))
	}
	if err != nil {
		return nil, tomlfile.In(path, err)
	}
	return f, nil
}

// Stored returns the kind that a result's [games.RuleChoice.GameFile] describes. Its
// entries can be read, bred and profiled. It starts no program, so any match fails.
func Stored(gameFile games.Script) (games.Kind[Entry], error) {
	f, err := parse(gameFile.Name, []byte(gameFile.Text), false)
	if err != nil {
		return games.Kind[Entry]{}, tomlfile.In(gameFile.Name, err)
	}
	f.command = nil
	return f.Kind(), nil
}

// Kind returns the game. Whoever opens it closes it, which ends its processes.
func (f *File) Kind() games.Kind[Entry] {
	return games.Kind[Entry]{Name: f.name, Summary: "the game of " + f.path, Open: func(choice games.RuleChoice) (games.Breeder[Entry], error) {
		if choice.Set != "" || len(choice.Settings) > 0 {
			return nil, fmt.Errorf("%s is a game file, and has no rule sets or parameters; change the file or its program", text.Plain(f.path))
		}
		if choice.GameFile != (games.Script{}) {
			if err := rulefile.CompareGameFiles(choice.GameFile, f.stored()); err != nil {
				return nil, err
			}
		}
		g := newGame(f)
		if f.certain {
			g.memory = newMemory(mostRememberedBytes)
		}
		return g.withEntries(), nil
	}}
}

// A table holds the store for each key of a part of the file.
type table map[string]func(tomlfile.Value) error

func (f *File) keys() table {
	return table{
		"name":            tomlfile.Words(&f.name),
		"command":         f.storeCommand,
		"ranking":         tomlfile.Words(&f.rankingWord),
		"certain":         tomlfile.YesNo(&f.certain),
		"seats_matter":    tomlfile.YesNo(&f.seatsMatter),
		"constant_sum":    tomlfile.YesNo(&f.constantSum),
		"match_seconds":   seconds(&f.matchSeconds, 1e-9),
		"timeout_seconds": seconds(&f.timeoutSeconds, 0.01),
	}
}

func (f *File) storeCommand(v tomlfile.Value) error {
	if tomlfile.WordList(&f.command)(v) != nil || f.command[0] == "" {
		return errors.New(`must be the program and each of its arguments, in a list such as ["python3", "game.py"]; no shell splits it`)
	}
	return nil
}

const mostSeconds = 1_000_000

func seconds(to *float64, least float64) func(tomlfile.Value) error {
	return func(v tomlfile.Value) error {
		if tomlfile.Finite(to)(v) != nil || *to < least || *to > mostSeconds {
			return tomlfile.MustBe(fmt.Sprintf("a number from %s to %d", decimal(least), mostSeconds), v)
		}
		return nil
	}
}

// namePattern matches what is safe in the name of a folder. It leaves the length
// to its caller, since a count in it would add a millisecond to the start of every command.
var namePattern = regexp.MustCompile(`^[\pL\pN][\pL\pN_-]*$`)

func parse(path string, source []byte, runs bool) (*File, error) {
	tables, err := tomlfile.Parse(source)
	if err != nil {
		return nil, err
	}
	if len(tables) > 1 {
		return nil, tomlfile.At(tables[1].Line, errors.New("a game file's only table is [entry], in single brackets"))
	}
	f := &File{path: path, name: strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)), rankingWord: "record", matchSeconds: 0.001}
	at := lines{}
	for _, pair := range tables[0].Pairs {
		at[pair.Key] = pair.Line
		if err := f.store(pair); err != nil {
			return nil, tomlfile.At(pair.Line, err)
		}
	}
	if f.ranking, err = games.ParseRanking(f.rankingWord); err != nil {
		return nil, at.key("ranking", fmt.Errorf("ranking has an %w", err))
	}
	switch {
	case runs && f.command == nil:
		return nil, errors.New(`a game file names its program at its top, in a line such as command = ["python3", "game.py"]`)
	case !namePattern.MatchString(f.name) || utf8.RuneCountInString(f.name) > 40:
		return nil, at.key("name", fmt.Errorf(`%s cannot name a game; write up to 40 letters, digits, - and _, as name = "my-game"`, text.Quote(f.name)))
	case f.timeoutSeconds != 0 && f.timeoutSeconds <= f.matchSeconds:
		return nil, at.key("timeout_seconds", errors.New("timeout_seconds must be more than match_seconds"))
	}
	f.timeoutSeconds = cmp.Or(f.timeoutSeconds, max(10, 100*f.matchSeconds))
	if f.shape, err = f.entries.shape(at); err != nil {
		return nil, err
	}
	for _, example := range f.entries.examples {
		entry, err := f.shape.Parse(example)
		if err != nil {
			return nil, at.key("entry.examples", fmt.Errorf("the example %s: %w", text.Quote(example), err))
		}
		f.examples = append(f.examples, entry)
	}
	return f, nil
}

// lines holds the line of each key that a file sets.
type lines map[string]int

// key places an error on a key's line, if it has one.
func (l lines) key(key string, err error) error {
	if l[key] == 0 {
		return err
	}
	return tomlfile.At(l[key], err)
}

func (f *File) store(pair tomlfile.Pair) error {
	here, other, elsewhere := f.keys(), f.entries.keys(), "under [entry]"
	key, inEntry := strings.CutPrefix(pair.Key, "entry.")
	if inEntry {
		here, other, elsewhere = other, here, "at the top of the file, before [entry]"
	}
	switch {
	case pair.Key == "entry" && pair.Kind == tomlfile.Heading:
		return nil
	case here[key] != nil:
		if err := here[key](pair.Value); err != nil {
			return fmt.Errorf("%s %w", key, err)
		}
		return nil
	case other[key] != nil:
		return fmt.Errorf("unknown key %s here; it goes %s", text.Quote(key), elsewhere)
	case pair.Kind == tomlfile.Heading:
		return text.Unknown("table", pair.Key, []string{"entry"})
	case pair.Key == "entry":
		return errors.New("entry is a table; write [entry], and its keys on the lines below")
	case pair.Key == "game":
		return errors.New(`a game file has no key "game", so this may be an experiment or a rules file`)
	}
	return text.Unknown("key", key, slices.Sorted(maps.Keys(here)))
}

// stored returns all of the file that shapes results, in one spelling. So the command,
// the timeout and comments may change while a run is stopped. Folders depend on this text.
func (f *File) stored() games.Script {
	return games.Script{Name: strings.ToValidUTF8(f.path, "\ufffd"), Text: fmt.Sprintf(
		"name = \"%s\"\nranking = %q\ncertain = %t\nseats_matter = %t\nconstant_sum = %t\nmatch_seconds = %s\n[entry]\n%s",
		f.name, f.rankingWord, f.certain, f.seatsMatter, f.constantSum, decimal(f.matchSeconds), f.entries.stored())}
}
