package spec

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A key is a name that a table may use, and where its value goes.
type key struct {
	name  string
	store func(tomlfile.Value) error
}

func keyNames(keys []key) []string {
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i] = k.name
	}
	return names
}

// fill stores each pair under its key.
func fill(pairs []tomlfile.Pair, keys []key) error {
	for _, pair := range pairs {
		i := slices.IndexFunc(keys, func(k key) bool { return k.name == pair.Key })
		if i < 0 {
			return tomlfile.At(pair.Line, unknownKeyError{pair.Key, keyNames(keys)})
		}
		if err := keys[i].store(pair.Value); err != nil {
			if errors.Is(err, tomlfile.ErrList) {
				err = fmt.Errorf("%w; %s", err, sweepAdvice)
			}
			return tomlfile.At(pair.Line, fmt.Errorf("%s %w", pair.Key, err))
		}
	}
	return nil
}

// An unknownKeyError is for a word that is none of its table's keys.
type unknownKeyError struct {
	word string
	here []string
}

// Error names the nearest key. That may belong to another table, since a line
// added at the end of a file falls into its last one.
func (e unknownKeyError) Error() string {
	word, here := e.word, e.here
	type place struct {
		where string
		keys  []string
	}
	places := []place{
		{"", here},
		{"at the top of the file, before any [table]", append(keyNames(new(Heading).keys()), keyNames(new(Setup).keys())...)},
		{"in a [[measure]]", keyNames(new(Measure).keys())},
		{"in a [[claim]]", keyNames(new(Claim).keys())},
		{"in a [[field]]", keyNames(new(Field).keys())},
		{"in a [[chart]]", keyNames(new(Chart).keys())},
	}
	var all []string
	for _, p := range places {
		all = append(all, p.keys...)
	}
	nearest, ok := text.Nearest(cmp.Or(synonyms[word], word), all)
	switch {
	case !ok:
		return text.Unknown("key", word, here).Error()
	case slices.Contains(here, nearest):
		return fmt.Sprintf("unknown key %s; did you mean %s?", text.Quote(word), text.Quote(nearest))
	}
	home := places[slices.IndexFunc(places, func(p place) bool { return slices.Contains(p.keys, nearest) })]
	if nearest == word {
		return fmt.Sprintf("unknown key %s here; it goes %s", text.Quote(word), home.where)
	}
	return fmt.Sprintf("unknown key %s here; did you mean %s, which goes %s?", text.Quote(word), text.Quote(nearest), home.where)
}

// synonyms are the words that books and flags use for keys, where spelling would suggest a wrong key or none.
var synonyms = map[string]string{
	"replicates": "runs", "replications": "runs", "trials": "runs",
	"field": "against", "mating_events": "events", "tournament_size": "selection", "population_size": "population",
}

// suggestParameter rewords an error about an unknown key that is more likely a game's parameter without its prefix.
func suggestParameter(err error, parameters []string) error {
	unknown, isUnknown := errors.AsType[unknownKeyError](err)
	fault, placed := errors.AsType[*tomlfile.Error](err)
	if !isUnknown || !placed || synonyms[unknown.word] != "" {
		return err
	}
	nearest, ok := text.Nearest(strings.TrimPrefix(unknown.word, "rules."), slices.Concat(unknown.here, parameters))
	if !ok || slices.Contains(unknown.here, nearest) {
		return err
	}
	return tomlfile.At(fault.Line, fmt.Errorf("unknown key %s; did you mean %s?", text.Quote(unknown.word), text.Quote(RulePrefix+nearest)))
}

// lineOf returns the line that last sets a key, or else the fallback.
func lineOf(pairs []tomlfile.Pair, name string, fallback int) int {
	for _, pair := range slices.Backward(pairs) {
		if pair.Key == name {
			return pair.Line
		}
	}
	return fallback
}

// At places an error, unless it is nil, on the line where a table sets a key.
func At(table tomlfile.Table, name string, err error) error {
	return tomlfile.At(lineOf(table.Pairs, name, table.Line), err)
}

// require returns an error unless the table sets each of the keys.
func require(table tomlfile.Table, names ...string) error {
	for _, name := range names {
		if lineOf(table.Pairs, name, 0) == 0 {
			return tomlfile.At(table.Line, fmt.Errorf("this [[%s]] needs the key %s", table.Name, text.Quote(name)))
		}
	}
	return nil
}

const sweepAdvice = "a list of values to try goes under [sweep]"

// The stores that every file of settings uses.
var mustBe, words, wordList, finite, yesNo = tomlfile.MustBe, tomlfile.Words, tomlfile.WordList, tomlfile.Finite, tomlfile.YesNo

func whole[N int | int64](to *N, least, most N) func(tomlfile.Value) error {
	return tomlfile.Whole(to, least, most)
}

// prose is words that may be wrapped over several lines.
func prose(to *string) func(tomlfile.Value) error {
	return func(v tomlfile.Value) error {
		v.Text = strings.Join(strings.Fields(v.Text), " ")
		return words(to)(v)
	}
}

var labelPattern = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)

// label is words that are safe as the name of a file.
func label(to *string) func(tomlfile.Value) error {
	return func(v tomlfile.Value) error {
		if v.Kind != tomlfile.String || !labelPattern.MatchString(v.Text) {
			return mustBe("up to 40 lower-case letters, digits, - and _, starting with a letter", v)
		}
		*to = v.Text
		return nil
	}
}

func oneOf(to *string, choices ...string) func(tomlfile.Value) error {
	return func(v tomlfile.Value) error {
		if v.Kind != tomlfile.String {
			return mustBe("one of "+strings.Join(choices, ", "), v)
		}
		if !slices.Contains(choices, v.Text) {
			return fmt.Errorf("has an %w", text.Unknown("value", v.Text, choices))
		}
		*to = v.Text
		return nil
	}
}

func chance(to *float64) func(tomlfile.Value) error {
	return func(v tomlfile.Value) error {
		if err := finite(to)(v); err != nil || *to < 0 || *to > 1 {
			return mustBe("a number from 0 to 1", v)
		}
		return nil
	}
}
