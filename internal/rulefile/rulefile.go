// Package rulefile reads a game's rules from TOML: an optional rule set to
// start from, and a value for any parameter.
//
//	rules = "book"
//	shield_factor = 2
package rulefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// Read returns the rules that r chooses for a kind of game. Errors begin with name and a line.
func Read[E any](name string, r io.Reader, kind games.Kind[E]) (games.RuleChoice, error) {
	choice, err := read(r, kind)
	return choice, tomlfile.In(name, err)
}

func read[E any](r io.Reader, kind games.Kind[E]) (games.RuleChoice, error) {
	source, err := tomlfile.ReadAll(r)
	if err != nil {
		return games.RuleChoice{}, err
	}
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
	game, choice, err := Open(kind, set, settings)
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

// Open returns a game under the rule set that one pair names, if any, changed
// by others. An error has the line of the pair that causes it. The caller
// closes the game.
func Open[E any](kind games.Kind[E], set tomlfile.Pair, settings []tomlfile.Pair) (*games.Capabilities[E], games.RuleChoice, error) {
	choice := games.RuleChoice{Set: set.String()}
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
		tried, err := kind.Load(games.RuleChoice{Set: choice.Set, Settings: choice.Settings[:n]})
		if err == nil {
			unclosed = cmp.Or(unclosed, Close(tried))
		} else if err.Error() == failure.Error() {
			break
		}
		line = pair.Line
	}
	return nil, games.RuleChoice{}, tomlfile.At(line, errors.Join(failure, unclosed))
}
