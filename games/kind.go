package games

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/contender/contender/internal/parallel"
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
	// Open returns the game under the chosen rules. Most callers want [Kind.Load].
	Open func(RuleChoice) (Breeder[E], error)
	// ReadsScripts promises that Open honours a [RuleChoice]'s Script, and begins
	// an error in one with its name and line. Any other kind refuses a script.
	ReadsScripts bool
	// Protocol is the help for the commands of a game that is a [LivePlayer]. A command
	// line offers live play only for kinds that have one, so it need open no game to know.
	Protocol string
}

// Load opens the game and looks up its capabilities. Their Info has the kind's
// name, and the chosen rules unless the game describes its own, so that results
// and run folders say what they are of. The caller closes the game.
func (k Kind[E]) Load(choice RuleChoice) (loaded *Capabilities[E], err error) {
	defer parallel.Recover(&err)
	if choice.Script != (Script{}) && !k.ReadsScripts {
		return nil, noScripts(k.Name, choice.Script)
	}
	game, err := k.Open(choice)
	if err != nil {
		return nil, err
	}
	loaded = new(*CapabilitiesOf(game))
	loaded.Info.Name, loaded.chosen = k.Name, &choice
	if loaded.Info.Rules.String() == "" {
		if loaded.Info.Rules = choice; choice.Set == "" && choice.Script == (Script{}) && len(k.RuleSets) > 0 {
			loaded.Info.Rules.Set = k.RuleSets[0]
		}
	}
	return loaded, nil
}

func noScripts(kind string, script Script) error {
	return fmt.Errorf("%s: %s has no rule scripts; choose a rule set, or set its parameters", text.Plain(script.Name), kind)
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

// A RuleChoice is a rule set and changes to it: first the script's, if there is
// one, and then the settings. The zero value chooses the default rules.
type RuleChoice struct {
	Set      string    `json:"set"`
	Settings []Setting `json:"settings,omitempty"`
	Script   Script    `json:"script,omitzero"`
	// GameFile is set by a game that a program plays, in place of the others. Its Text is
	// all in that file that shapes results. It holds no command, so it can start nothing.
	GameFile Script `json:"game_file,omitzero"`
}

// A Setting changes one parameter. Of two with one key, the later holds.
type Setting struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

// String returns the choice as "book, shield_factor=2". It only names a script, so
// two choices that read alike may differ: see [RuleChoice.Equal].
func (c RuleChoice) String() string {
	var parts []string
	if c.Set != "" {
		parts = append(parts, c.Set)
	}
	if c.Script != (Script{}) {
		parts = append(parts, filepath.Base(cmp.Or(c.Script.Name, "script")))
	}
	if c.GameFile != (Script{}) {
		parts = append(parts, filepath.Base(c.GameFile.Name))
	}
	for _, s := range c.Settings {
		parts = append(parts, s.Key+"="+s.Value)
	}
	return strings.Join(parts, ", ")
}

// Equal reports whether two choices are written alike, scripts included. A game file may have been renamed.
func (c RuleChoice) Equal(other RuleChoice) bool {
	if c.GameFile != (Script{}) || other.GameFile != (Script{}) {
		return c.GameFile.Text == other.GameFile.Text
	}
	return c.String() == other.String() && c.Script.Text == other.Script.Text
}

// Define returns the kind of game that build makes from rules. The first rule
// set is the default. With none, there is one named "standard": R's zero value.
func Define[E, R any](name, summary string, sets []RuleSet[R], build func(R) (Breeder[E], error)) Kind[E] {
	if len(sets) == 0 {
		sets = []RuleSet[R]{{Name: "standard"}}
	}
	kind := Kind[E]{Name: name, Summary: summary, Parameters: parameters(sets[0].Rules)}
	for _, set := range sets {
		kind.RuleSets = append(kind.RuleSets, set.Name)
	}
	kind.Open = func(choice RuleChoice) (Breeder[E], error) {
		if choice.Script != (Script{}) {
			return nil, noScripts(name, choice.Script)
		}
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

// DefinePlayOnly is [Define] for a game that cannot breed. Matches and
// tournaments work, and a search returns [ErrPlayOnly].
func DefinePlayOnly[E, R any](name, summary string, sets []RuleSet[R], build func(R) (Game[E], error)) Kind[E] {
	return Define(name, summary, sets, func(rules R) (Breeder[E], error) {
		game, err := build(rules)
		if err != nil {
			return nil, err
		}
		return CapabilitiesOf(game), nil
	})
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
