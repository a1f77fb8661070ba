// Package rulefile reads a game's rules from a script, or from TOML: an optional
// rule set or script to start from, and a value for any parameter.
//
//	rules = "book"
//	shield_factor = 2
package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// Read returns the rules that r chooses for a kind of game. Errors begin with name and a line.
func Read[E any](name string, r io.Reader, kind games.Kind[E]) (games.RuleChoice, error) {
	source, err := tomlfile.ReadAll(r)
	if err != nil {
		return games.RuleChoice{}, tomlfile.In(name, err)
	}
	script := newScript(name, source)
	if !NamesScript(name) && !definesFunction.MatchString(script.Text) {
		choice, err := readTOML(source, filepath.Dir(name), kind)
		return choice, tomlfile.In(name, err)
	}
	choice := games.RuleChoice{Script: script}
	game, err := kind.Load(choice)
	if err != nil {
		return games.RuleChoice{}, err
	}
	return choice, Close(game)
}

// readTOML finds a script that the file names from dir.
func readTOML[E any](source []byte, dir string, kind games.Kind[E]) (games.RuleChoice, error) {
	tables, err := tomlfile.Parse(source)
	if err != nil {
		return games.RuleChoice{}, err
	}
	if len(tables) > 1 {
		return games.RuleChoice{}, noSections(tables[1].Name, tables[1].Line)
	}
	if len(tables[0].Pairs) == 0 {
		return games.RuleChoice{}, errors.New("the file sets nothing; the default rules need no file")
	}
	var set tomlfile.Pair
	var settings []tomlfile.Pair
	for _, pair := range tables[0].Pairs {
		switch {
		case pair.Kind == tomlfile.Heading:
			return games.RuleChoice{}, noSections(pair.Key, pair.Line)
		case pair.Key == "rules":
			set = pair
		case pair.Key != "game":
			settings = append(settings, pair)
		case !strings.EqualFold(pair.String(), kind.Name):
			return games.RuleChoice{}, tomlfile.At(pair.Line, fmt.Errorf("these rules are for %s, not %s", text.Quote(pair.String()), kind.Name))
		}
	}
	var script games.Script
	if path := Locate(dir, set.String()); NamesScript(path) && set.String() != "" {
		if script, err = ReadScript(path, path); err != nil {
			return games.RuleChoice{}, tomlfile.At(set.Line, err)
		}
	}
	game, choice, err := Open(kind, set, script, settings)
	if err != nil {
		return choice, err
	}
	return choice, Close(game)
}

// Close closes a game. An error names it, and a panic in its Close is an error.
func Close[E any](game *games.Capabilities[E]) error {
	if err := parallel.Guard(game.Close); err != nil {
		return fmt.Errorf("cannot close %s: %w", game.Info.Name, err)
	}
	return nil
}

func noSections(name string, line int) error {
	return tomlfile.At(line, fmt.Errorf("a rules file has no sections; remove [%s] and write each parameter as key = value", text.Plain(name)))
}

// Locate returns the path of a file that is named by another, which is in dir.
func Locate(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// Open returns a game under the rule set that one pair names, if any, changed
// by others. If the pair names a script, the caller has read it. An error has
// the line of the pair that causes it. The caller closes the game.
func Open[E any](kind games.Kind[E], set tomlfile.Pair, script games.Script, settings []tomlfile.Pair) (*games.Capabilities[E], games.RuleChoice, error) {
	choice := games.RuleChoice{Script: script}
	if script == (games.Script{}) {
		choice.Set = set.String()
	}
	for _, pair := range settings {
		choice.Settings = append(choice.Settings, games.Setting{Key: pair.Key, Value: pair.String()})
	}
	game, failure := kind.Load(choice)
	if failure == nil {
		return game, choice, nil
	}
	// The cause is the pair with which the choice first fails as the whole of it
	// does. A longer list than the parameters has a bad key among its first.
	line := set.Line
	var unclosed error
	for n, pair := range settings[:min(len(settings), len(kind.Parameters)+1)] {
		tried, err := kind.Load(games.RuleChoice{Set: choice.Set, Script: script, Settings: choice.Settings[:n]})
		if err == nil {
			unclosed = cmp.Or(unclosed, Close(tried))
		} else if err.Error() == failure.Error() {
			break
		}
		line = pair.Line
	}
	return nil, games.RuleChoice{}, tomlfile.At(line, errors.Join(failure, unclosed))
}
