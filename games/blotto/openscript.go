package blotto

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/script"
	"github.com/contender/contender/internal/text"
)

// withScripts returns a kind that also reads rule scripts.
func withScripts(plain games.Kind[Entry]) games.Kind[Entry] {
	kind := plain
	kind.ReadsScripts = true
	kind.Open = func(choice games.RuleChoice) (games.Breeder[Entry], error) {
		if choice.Script == (games.Script{}) {
			return plain.Open(choice)
		}
		return openScript(plain, choice)
	}
	return kind
}

func openScript(plain games.Kind[Entry], choice games.RuleChoice) (games.Breeder[Entry], error) {
	name := choice.Script.Name
	source, err := script.Load(name, []byte(choice.Script.Text))
	if err != nil {
		return nil, err
	}
	// The choice's settings are in force while the script runs, so that what it works out from them follows.
	inForce := games.RuleChoice{Set: choice.Set, Settings: slices.Clone(choice.Settings)}
	opened, err := plain.Open(inForce)
	if err != nil {
		return nil, err
	}
	var overridden []string
	for _, s := range choice.Settings {
		overridden = append(overridden, strings.ReplaceAll(strings.ToLower(strings.TrimSpace(s.Key)), "-", "_"))
	}
	settings, err := source.Settings(opened.(*game).rules.forScript(), overridden...)
	if err != nil {
		return nil, err
	}
	for _, s := range settings {
		inForce.Settings = append(inForce.Settings, s.Setting)
		if opened, err = plain.Open(inForce); err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", text.Plain(name), s.Line, errors.Unwrap(err))
		}
	}
	g := opened.(*game)
	program, err := source.Compile(g.rules.forScript(), script.Shape{Towns: g.towns(), Soldiers: g.rules.Soldiers, Fractions: g.rules.Fractions})
	if err != nil {
		return nil, err
	}
	choice.Settings = slices.Clone(choice.Settings)
	switch {
	case program.HasPoints() || program.HasLegal():
		return newScripted(g, program, choice), nil
	case len(inForce.Settings) == 0:
		return nil, fmt.Errorf("%s: the script sets no parameter, and defines neither points nor legal", text.Plain(name))
	}
	return &scriptedParameters{g, choice}, nil
}

// forScript returns every parameter as a script sees it.
func (r Rules) forScript() []script.Parameter {
	return []script.Parameter{
		script.Int("soldiers", r.Soldiers), script.Ints("values", r.Values),
		script.Bool("hold_back", r.HoldBack), script.Bool("fractions", r.Fractions),
		script.Text("ranking", r.Ranking), script.Text("ties", r.Ties),
	}
}

// scriptedParameters is the game of a script that only sets parameters: the
// built-in one, with all of its capabilities, under the script's name.
type scriptedParameters struct {
	*game
	choice games.RuleChoice
}

func (g *scriptedParameters) Info() games.Info {
	info := g.game.Info()
	info.Rules = g.choice
	return info
}
