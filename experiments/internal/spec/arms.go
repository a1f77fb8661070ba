package spec

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// An Arm is one way of running the experiment.
type Arm struct {
	Name        string
	line        int
	Pairs       []tomlfile.Pair // all that apply to it, one for each key
	SweptValues []string        // its value for each key of the sweep
	// Choices tell it from the others: its value for each key of the sweep, then the name of its [[arm]].
	Choices []Choice
	Setup
	Script games.Script // if RuleSet names one

	// These depend on the game, and are filled in when it is opened, as are the defaults in Settings.
	Rules games.RuleChoice
	// ParameterValues holds those in force, as far as the kind of game tells them.
	ParameterValues map[string]string
	Curves          *games.Curves
	Columns         []Column
	Exact           bool // a run's figures do not depend on its seed
}

// A Choice is one of the things in which arms differ. The Key of a game's parameter lacks RulePrefix.
type Choice struct{ Key, Value string }

// ArmKey is the key of the choice among a file's [[arm]] tables.
const ArmKey = "arm"

// String returns the choice as it stands in an arm's name.
func (c Choice) String() string {
	if c.Key == ArmKey {
		return c.Value
	}
	return c.Key + "=" + c.Value
}

// SoleArm names the arm of a file that has no others.
const SoleArm = "main"

// expandArms makes an arm of each [[arm]] under each combination of the sweep's
// values. An arm's keys override those at the top, as the sweep's do.
func (file *File) expandArms(top []tomlfile.Pair, tables []tomlfile.Table) error {
	common, sweep, err := splitSweep(top)
	if err != nil {
		return err
	}
	if err := new(Setup).Fill(common, new(Heading).keys()...); err != nil {
		return err
	}
	if err := checkSweep(tables, sweep); err != nil {
		return err
	}
	file.Arms = []*Arm{{line: 1, Pairs: common}}
	if len(tables) > 0 {
		file.Arms = nil
	}
	for _, table := range tables {
		a, err := parseArm(table, common, sweep)
		if err != nil {
			return err
		}
		file.Arms = append(file.Arms, a)
	}
	for _, pair := range sweep {
		file.SweptKeys = append(file.SweptKeys, pair.Key)
		file.Arms = multiply(file.Arms, pair)
	}
	dropUnsuited(file.Arms, common)
	for _, a := range file.Arms {
		a.Name = cmp.Or(a.Name, SoleArm)
		if err := a.Fill(a.Pairs); err != nil {
			return err
		}
	}
	return nil
}

// dropUnsuited lets models share a file: a key at the top that some arms would
// refuse is left to the others, if there are any.
func dropUnsuited(arms []*Arm, common []tomlfile.Pair) {
	for _, pair := range common {
		if !slices.ContainsFunc(arms, func(a *Arm) bool { return a.takes(pair.Key) }) {
			continue
		}
		for _, a := range arms {
			if !a.takes(pair.Key) {
				a.Pairs = slices.DeleteFunc(slices.Clone(a.Pairs), func(p tomlfile.Pair) bool { return p.Key == pair.Key && p.Line == pair.Line })
			}
		}
	}
}

// takes reads the arm's pairs, so it can be asked before they are stored.
func (a *Arm) takes(key string) bool {
	chosen := func(key string) (value string) {
		for _, p := range a.Pairs {
			if p.Key == key {
				value = p.Text
			}
		}
		return value
	}
	switch key {
	case "events", "elite", "local_search", "niching", "restart", "parents", "cooling", "map":
		return evolve.Model(chosen("model")).Uses(key)
	case "selection":
		return chosen("parents") == "" || chosen("parents") == string(evolve.Tournament)
	}
	return true
}

// splitSweep parts the top's pairs into those common to all arms and the sweep's.
func splitSweep(top []tomlfile.Pair) (common, sweep []tomlfile.Pair, err error) {
	for _, pair := range top {
		inner, swept := strings.CutPrefix(pair.Key, "sweep.")
		switch {
		case pair.Kind == tomlfile.Heading && slices.Contains([]string{"sweep", "set", "sweep.set"}, pair.Key):
		case pair.Kind == tomlfile.Heading && slices.Contains(listTables, pair.Key):
			return nil, nil, tomlfile.At(pair.Line, fmt.Errorf("write [[%s]], in double brackets", pair.Key))
		case pair.Kind == tomlfile.Heading && !swept && !slices.Contains(keyNames(new(Setup).keys()), pair.Key):
			return nil, nil, tomlfile.At(pair.Line, unknownTable(pair.Key))
		case !swept:
			common = append(common, pair)
		case slices.Contains(keyNames(new(Heading).keys()), inner):
			return nil, nil, tomlfile.At(pair.Line, fmt.Errorf("%s is the same for every arm, so it cannot be swept; it goes at the top of the file", text.Quote(inner)))
		case len(pair.Items) == 0:
			return nil, nil, tomlfile.At(pair.Line, fmt.Errorf("%s in [sweep] must be a list of the values to try, such as [1, 2]", text.Quote(inner)))
		default:
			pair.Key = inner
			sweep = append(sweep, pair)
		}
	}
	return common, sweep, nil
}

// checkSweep refuses a sweep with an unknown key or a repeated value, and too many arms.
func checkSweep(tables []tomlfile.Table, sweep []tomlfile.Pair) error {
	tooMany := fmt.Errorf("this makes more than %d arms, the limit; sweep fewer values", limit.Arms)
	if len(tables) > limit.Arms {
		return tomlfile.At(tables[limit.Arms].Line, tooMany)
	}
	count := max(len(tables), 1)
	for _, pair := range sweep {
		if count *= len(pair.Items); count > limit.Arms {
			return tomlfile.At(pair.Line, tooMany)
		}
		// This bounds the keys too, since few are known.
		if err := new(Setup).Fill([]tomlfile.Pair{{Key: pair.Key, Line: pair.Line, Value: pair.Items[0]}}); err != nil {
			return err
		}
		values := make([]string, len(pair.Items))
		for i, item := range pair.Items {
			if values[i] = item.String(); slices.Contains(values[:i], values[i]) {
				return tomlfile.At(pair.Line, fmt.Errorf("the sweep has the value %s twice", text.Quote(values[i])))
			}
		}
	}
	return nil
}

func parseArm(table tomlfile.Table, common, sweep []tomlfile.Pair) (*Arm, error) {
	a := &Arm{line: table.Line, Pairs: common}
	var own []tomlfile.Pair
	for _, pair := range table.Pairs {
		switch sweptOn := lineOf(sweep, pair.Key, 0); {
		case pair.Key == "name":
			if err := fill([]tomlfile.Pair{pair}, []key{{"name", prose(&a.Name)}}); err != nil {
				return nil, err
			}
		case sweptOn > 0:
			return nil, tomlfile.At(pair.Line, fmt.Errorf("%s is swept on line %d, so an arm cannot set it", text.Quote(pair.Key), sweptOn))
		case pair.Key != "set" || pair.Kind != tomlfile.Heading:
			own = append(own, pair)
		}
	}
	if err := new(Setup).Fill(own, key{name: "name"}); err != nil {
		return nil, err
	}
	if a.Name == "" {
		return nil, tomlfile.At(table.Line, errors.New(`this [[arm]] needs the key "name"`))
	}
	a.Choices = []Choice{{ArmKey, a.Name}}
	for _, pair := range own {
		a.Pairs = override(a.Pairs, pair)
	}
	return a, nil
}

// multiply returns a copy of each arm for each of a swept key's values.
func multiply(arms []*Arm, swept tomlfile.Pair) []*Arm {
	var product []*Arm
	for _, a := range arms {
		for _, value := range swept.Items {
			choice := Choice{strings.TrimPrefix(swept.Key, RulePrefix), value.String()}
			name := choice.Key + "=" + choice.Value
			if a.Name != "" {
				name = a.Name + ", " + name
			}
			product = append(product, &Arm{
				Name:        name,
				line:        max(a.line, swept.Line),
				Pairs:       override(a.Pairs, tomlfile.Pair{Key: swept.Key, Line: swept.Line, Value: value}),
				SweptValues: append(slices.Clone(a.SweptValues), value.String()),
				Choices:     slices.Insert(slices.Clone(a.Choices), len(a.SweptValues), choice),
			})
		}
	}
	return product
}

// override returns a copy of pairs in which pair is the only one with its key.
func override(pairs []tomlfile.Pair, pair tomlfile.Pair) []tomlfile.Pair {
	return append(slices.DeleteFunc(slices.Clone(pairs), func(p tomlfile.Pair) bool { return p.Key == pair.Key }), pair)
}

// At places an error on the line that sets one of the arm's keys.
func (a *Arm) At(name string, err error) error {
	return tomlfile.At(lineOf(a.Pairs, name, a.line), err)
}

func (file *File) findArm(name string) (int, error) {
	names := make([]string, len(file.Arms))
	for i, a := range file.Arms {
		if names[i] = a.Name; a.Name == name {
			return i, nil
		}
	}
	return 0, text.Unknown("arm", name, names)
}

// findArms returns the arm of that name, or else all that have it as a part of theirs, such as "population=20".
func (file *File) findArms(name string) (found []int, err error) {
	if i, err := file.findArm(name); err == nil {
		return []int{i}, nil
	}
	var parts, names []string
	for i, a := range file.Arms {
		names = append(names, a.Name)
		for _, choice := range a.Choices {
			if part := choice.String(); part == name {
				found = append(found, i)
			} else if part != a.Name {
				parts = append(parts, part)
			}
		}
	}
	if found == nil {
		slices.Sort(parts)
		return nil, text.Unknown("arm", name, append(slices.Compact(parts), names...))
	}
	return found, nil
}

// InArm says which arm an error is about, if there is a choice.
func (file *File) InArm(a *Arm, err error) error {
	if err == nil || len(file.Arms) == 1 {
		return err
	}
	if fault, placed := errors.AsType[*tomlfile.Error](err); placed {
		return tomlfile.At(fault.Line, file.InArm(a, fault.Err))
	}
	return fmt.Errorf("arm %s: %w", text.Quote(a.Name), err)
}

// SuggestSweep adds to an error about a parameter that was given a list.
func (a *Arm) SuggestSweep(err error) error {
	fault, placed := errors.AsType[*tomlfile.Error](err)
	if !placed || !slices.ContainsFunc(a.Parameters, func(p tomlfile.Pair) bool { return p.Line == fault.Line && p.Kind == tomlfile.List }) {
		return err
	}
	return tomlfile.At(fault.Line, fmt.Errorf("%w; %s", fault.Err, sweepAdvice))
}
