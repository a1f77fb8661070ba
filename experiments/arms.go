package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/evolve"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// An arm is one way of running the experiment.
type arm struct {
	name  string
	line  int
	pairs []tomlfile.Pair // all that apply to it, one for each key
	swept []string        // its value for each key of the sweep
	setup

	// These depend on the game, and are filled by bind.
	lab     lab
	columns []column
}

// soleArm names the arm of a file that has no others.
const soleArm = "main"

// expandArms makes an arm of each [[arm]] under each combination of the sweep's
// values. An arm's keys override those at the top, as the sweep's do.
func (e *Experiment) expandArms(top []tomlfile.Pair, tables []tomlfile.Table) error {
	common, sweep, err := splitSweep(top)
	if err != nil {
		return err
	}
	if err := new(setup).fill(common, new(heading).keys()...); err != nil {
		return err
	}
	if err := checkArmCount(tables, sweep); err != nil {
		return err
	}
	e.arms = []*arm{{line: 1, pairs: common}}
	if len(tables) > 0 {
		e.arms = nil
	}
	for _, table := range tables {
		a, err := parseArm(table, common, sweep)
		if err != nil {
			return err
		}
		e.arms = append(e.arms, a)
	}
	for _, pair := range sweep {
		e.swept = append(e.swept, pair.Key)
		e.arms = multiply(e.arms, pair)
	}
	dropUnsuited(e.arms, common)
	for _, a := range e.arms {
		a.name = cmp.Or(a.name, soleArm)
		if err := a.fill(a.pairs); err != nil {
			return err
		}
	}
	return nil
}

// dropUnsuited lets gladiators and other models share a file: where there are
// both, a key at the top that only one has a use for is left to that one.
func dropUnsuited(arms []*arm, common []tomlfile.Pair) {
	gladiators := slices.DeleteFunc(slices.Clone(arms), func(a *arm) bool { return !a.gladiatorial() })
	if len(gladiators) == 0 || len(gladiators) == len(arms) {
		return
	}
	for _, a := range arms {
		unsuited := []string{"events"}
		if a.gladiatorial() {
			unsuited = []string{"elite", "local_search", "niching", "restart"}
		}
		a.pairs = slices.DeleteFunc(slices.Clone(a.pairs), func(p tomlfile.Pair) bool {
			return slices.Contains(unsuited, p.Key) && lineOf(common, p.Key, 0) == p.Line
		})
	}
}

// gladiatorial reads the arm's pairs, so it can be asked before they are stored.
func (a *arm) gladiatorial() bool {
	return slices.ContainsFunc(a.pairs, func(p tomlfile.Pair) bool { return p.Key == "model" && p.Text == string(evolve.Gladiatorial) })
}

// splitSweep parts the top's pairs into those common to all arms and the sweep's.
func splitSweep(top []tomlfile.Pair) (common, sweep []tomlfile.Pair, err error) {
	for _, pair := range top {
		inner, swept := strings.CutPrefix(pair.Key, "sweep.")
		switch {
		case pair.Kind == tomlfile.Heading && slices.Contains([]string{"sweep", "set", "sweep.set"}, pair.Key):
		case pair.Kind == tomlfile.Heading && slices.Contains(listTables, pair.Key):
			return nil, nil, tomlfile.At(pair.Line, fmt.Errorf("write [[%s]], in double brackets", pair.Key))
		case pair.Kind == tomlfile.Heading && !swept && !slices.Contains(keyNames(new(setup).keys()), pair.Key):
			return nil, nil, tomlfile.At(pair.Line, unknownTable(pair.Key))
		case !swept:
			common = append(common, pair)
		case slices.Contains(keyNames(new(heading).keys()), inner):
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

func checkArmCount(tables []tomlfile.Table, sweep []tomlfile.Pair) error {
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
		if err := new(setup).fill([]tomlfile.Pair{{Key: pair.Key, Line: pair.Line, Value: pair.Items[0]}}); err != nil {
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

func parseArm(table tomlfile.Table, common, sweep []tomlfile.Pair) (*arm, error) {
	a := &arm{line: table.Line, pairs: common}
	var own []tomlfile.Pair
	for _, pair := range table.Pairs {
		switch sweptOn := lineOf(sweep, pair.Key, 0); {
		case pair.Key == "name":
			if err := fill([]tomlfile.Pair{pair}, []key{{"name", prose(&a.name)}}); err != nil {
				return nil, err
			}
		case sweptOn > 0:
			return nil, tomlfile.At(pair.Line, fmt.Errorf("%s is swept on line %d, so an arm cannot set it", text.Quote(pair.Key), sweptOn))
		case pair.Key != "set" || pair.Kind != tomlfile.Heading:
			own = append(own, pair)
		}
	}
	if err := new(setup).fill(own, key{name: "name"}); err != nil {
		return nil, err
	}
	if a.name == "" {
		return nil, tomlfile.At(table.Line, errors.New(`this [[arm]] needs the key "name"`))
	}
	for _, pair := range own {
		a.pairs = override(a.pairs, pair)
	}
	return a, nil
}

// multiply returns a copy of each arm for each of a swept key's values.
func multiply(arms []*arm, swept tomlfile.Pair) []*arm {
	var product []*arm
	for _, a := range arms {
		for _, value := range swept.Items {
			name := strings.TrimPrefix(swept.Key, rulePrefix) + "=" + value.String()
			if a.name != "" {
				name = a.name + ", " + name
			}
			product = append(product, &arm{
				name:  name,
				line:  max(a.line, swept.Line),
				pairs: override(a.pairs, tomlfile.Pair{Key: swept.Key, Line: swept.Line, Value: value}),
				swept: append(slices.Clone(a.swept), value.String()),
			})
		}
	}
	return product
}

// override returns a copy of pairs in which pair is the only one with its key.
func override(pairs []tomlfile.Pair, pair tomlfile.Pair) []tomlfile.Pair {
	return append(slices.DeleteFunc(slices.Clone(pairs), func(p tomlfile.Pair) bool { return p.Key == pair.Key }), pair)
}

// at places an error on the line that sets one of the arm's keys.
func (a *arm) at(name string, err error) error {
	return tomlfile.At(lineOf(a.pairs, name, a.line), err)
}

func (e *Experiment) findArm(name string) (int, error) {
	names := make([]string, len(e.arms))
	for i, a := range e.arms {
		if names[i] = a.name; a.name == name {
			return i, nil
		}
	}
	return 0, text.Unknown("arm", name, names)
}
