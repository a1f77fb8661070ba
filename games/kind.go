package games

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/contender/contender/internal/text"
)

// A Kind is a game before its rules are chosen: what a command line or a file can name.
type Kind[E any] struct {
	Name    string
	Summary string
	// RuleSets names the rule sets, the default first.
	RuleSets []string
	// Parameters lists what a [Setting] can change, with the default set's values.
	Parameters []Parameter
	// Open returns the game under the chosen rules.
	Open func(RuleChoice) (Breeder[E], error)
}

// A Parameter describes one field of a game's rules.
type Parameter struct {
	Key, Default, Help string
}

// A RuleSet is a named value of a game's rules.
//
// R is a struct whose fields are parameters, each tagged with its key and a
// line of help, as in `rule:"soldiers" help:"soldiers an entry has"`. A
// parameter is an int, a float64, a bool, a string or an []int.
type RuleSet[R any] struct {
	Name  string
	Rules R
}

// A RuleChoice is a rule set and changes to it. The zero value chooses the default rules.
type RuleChoice struct {
	Set      string    `json:"set"`
	Settings []Setting `json:"settings,omitempty"`
}

// A Setting changes one parameter. Of two with one key, the later holds.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// String returns the choice as "book, shield_factor=2".
func (c RuleChoice) String() string {
	var parts []string
	if c.Set != "" {
		parts = append(parts, c.Set)
	}
	for _, s := range c.Settings {
		parts = append(parts, s.Key+"="+s.Value)
	}
	return strings.Join(parts, ", ")
}

// Define returns the kind of game that build makes from rules. There must be
// at least one rule set, and the first is the default.
func Define[E, R any](name, summary string, sets []RuleSet[R], build func(R) (Breeder[E], error)) Kind[E] {
	kind := Kind[E]{Name: name, Summary: summary, Parameters: parameters(sets[0].Rules)}
	for _, set := range sets {
		kind.RuleSets = append(kind.RuleSets, set.Name)
	}
	kind.Open = func(choice RuleChoice) (Breeder[E], error) {
		chosen := 0
		if choice.Set != "" {
			if chosen = slices.Index(kind.RuleSets, choice.Set); chosen < 0 {
				return nil, text.Unknown(name+" rule set", choice.Set, kind.RuleSets)
			}
		}
		rules := sets[chosen].Rules
		for _, setting := range choice.Settings {
			if err := apply(reflect.ValueOf(&rules).Elem(), setting); err != nil {
				return nil, fmt.Errorf("%s rules: %w", name, err)
			}
		}
		game, err := build(rules)
		if err != nil {
			return nil, fmt.Errorf("%s rules: %w", name, err)
		}
		return game, nil
	}
	return kind
}

// DescribeRules returns the shortest choice that gives these rules: the
// nearest of the sets, and the settings that differ from it.
func DescribeRules[R any](sets []RuleSet[R], rules R) RuleChoice {
	var best RuleChoice
	wanted := parameters(rules)
	for i, set := range sets {
		choice := RuleChoice{Set: set.Name}
		for p, given := range parameters(set.Rules) {
			if given != wanted[p] {
				choice.Settings = append(choice.Settings, Setting{given.Key, wanted[p].Default})
			}
		}
		if i == 0 || len(choice.Settings) < len(best.Settings) {
			best = choice
		}
	}
	return best
}
