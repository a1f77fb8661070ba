// Package rulefile reads a game's rules from TOML: an optional rule set to
// start from, and a value for any parameter.
//
//	rules = "book"
//	shield_factor = 2
package rulefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// Read returns the rules that r chooses for a kind of game. Errors begin with name and a line.
func Read[E any](name string, r io.Reader, kind games.Kind[E]) (games.RuleChoice, error) {
	source, err := io.ReadAll(io.LimitReader(r, limit.SettingsBytes+1))
	if err != nil {
		return games.RuleChoice{}, err
	}
	if len(source) > limit.SettingsBytes {
		return games.RuleChoice{}, fmt.Errorf("%s is over %d bytes, the limit for a rules file", name, limit.SettingsBytes)
	}
	pairs, line, err := parse(source)
	if err != nil {
		return games.RuleChoice{}, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	var choice games.RuleChoice
	var lines []int
	for _, p := range pairs {
		switch p.Key {
		case "game":
			if p.Value != kind.Name {
				err = fmt.Errorf("these rules are for %s, not %s", text.Quote(p.Value), kind.Name)
			}
		case "rules":
			choice.Set = p.Value
			_, err = kind.Open(games.RuleChoice{Set: p.Value})
		default:
			choice.Settings, lines = append(choice.Settings, p.Setting), append(lines, p.line)
		}
		if err != nil {
			return games.RuleChoice{}, fmt.Errorf("%s:%d: %w", name, p.line, err)
		}
	}
	if _, err := kind.Open(choice); err != nil {
		return games.RuleChoice{}, fmt.Errorf("%s:%d: %w", name, lines[blame(kind, choice, err)], err)
	}
	return choice, nil
}

// blame returns the index of the setting with which a choice first fails as the whole of it does.
func blame[E any](kind games.Kind[E], choice games.RuleChoice, failure error) int {
	// A longer file must have an unknown key among its first settings.
	last := min(len(choice.Settings), len(kind.Parameters)+1) - 1
	for i := range last {
		_, err := kind.Open(games.RuleChoice{Set: choice.Set, Settings: choice.Settings[:i+1]})
		if err != nil && err.Error() == failure.Error() {
			return i
		}
	}
	return last
}

type pair struct {
	games.Setting
	line int
}

// parse returns the file's pairs in order, or the line of a fault.
func parse(source []byte) (pairs []pair, line int, err error) {
	source = bytes.TrimPrefix(source, []byte("\ufeff"))
	var parser unstable.Parser
	parser.Reset(source)
	for parser.NextExpression() {
		node := parser.Expression()
		var path []string
		for keys := node.Key(); keys.Next(); {
			path = append(path, string(keys.Node().Data))
			line = parser.Shape(keys.Node().Raw).Start.Line
		}
		key := strings.Join(path, ".")
		if node.Kind != unstable.KeyValue {
			return nil, line, fmt.Errorf("a rules file has no sections; remove [%s] and write each parameter as key = value", text.Plain(key))
		}
		for _, earlier := range pairs {
			if earlier.Key == key {
				return nil, line, fmt.Errorf("%s is already set on line %d", text.Quote(key), earlier.line)
			}
		}
		if len(pairs) == mostPairs {
			return nil, line, errors.New("there are more settings than any game has parameters")
		}
		value, err := spell(node.Value())
		if err != nil {
			return nil, line, fmt.Errorf("%s: %w", text.Quote(key), err)
		}
		pairs = append(pairs, pair{games.Setting{Key: key, Value: value}, line})
	}
	if fault, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// The highlight is a slice of source, so the capacities give its offset.
		offset := min(max(cap(source)-cap(fault.Highlight), 0), len(source))
		return nil, 1 + bytes.Count(source[:offset], []byte("\n")), fmt.Errorf("not TOML: %s", text.Plain(fault.Message))
	}
	return pairs, line, parser.Error()
}

const mostPairs = 1000

// spell writes a TOML value as --set would give it.
func spell(value *unstable.Node) (string, error) {
	switch value.Kind {
	case unstable.String, unstable.Bool:
		return string(value.Data), nil
	case unstable.Integer, unstable.Float:
		return strings.ReplaceAll(string(value.Data), "_", ""), nil
	case unstable.Array:
		var parts []string
		for items := value.Children(); items.Next(); {
			if items.Node().Kind == unstable.Array {
				return "", errors.New("a list cannot hold lists")
			}
			part, err := spell(items.Node())
			if err != nil {
				return "", err
			}
			parts = append(parts, part)
		}
		return strings.Join(parts, ","), nil
	}
	return "", errors.New("the value must be a number, text, true, false or a list of numbers")
}
