package experiments

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/rulefile"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// A Game is a game that an experiment file can name. [NewGame] makes one.
type Game interface {
	name() string
	parameters() []string
	// equip gives each arm its lab and its columns.
	equip(e *Experiment) error
}

// NewGame hides a kind of game's entry type, so that different games fit in one list.
func NewGame[E any](kind games.Kind[E]) Game { return typedGame[E]{kind} }

func findGame(name string, known []Game) (Game, error) {
	var names []string
	for _, game := range known {
		if names = append(names, game.name()); strings.EqualFold(game.name(), name) {
			return game, nil
		}
	}
	return nil, text.Unknown("game", name, names)
}

// A lab carries out one arm's runs.
type lab interface {
	run(ctx context.Context, seeds seeds, workers int) (*record, error)
	rules() games.RuleChoice
	curves() (games.Curves, bool)
}

// seeds are a run's own luck, and that which all runs of an experiment share.
type seeds struct{ own, shared games.Seed }

// bind validates all that depends on the game.
func (e *Experiment) bind(game Game) error {
	e.game = game.name()
	for _, a := range e.arms {
		if (a.budget > 0) != (e.arms[0].budget > 0) {
			return a.at("budget", errors.New("either every arm has a budget or none has, so that their histories share an axis"))
		}
	}
	if err := game.equip(e); err != nil {
		return err
	}
	recorded := 0.0
	for _, a := range e.arms {
		end, every := a.span()
		if recorded += float64(float64(end/every+2) * float64(len(a.columns))); recorded > limit.Recorded {
			return a.at("record_every", fmt.Errorf("a run of each arm would record over %d numbers, the limit; raise record_every", limit.Recorded))
		}
	}
	for _, c := range e.claims {
		if err := c.bind(e); err != nil {
			return err
		}
	}
	for _, c := range e.charts {
		if err := c.bind(e); err != nil {
			return err
		}
	}
	return nil
}

// inArm says which arm an error is about, if there is a choice.
func (e *Experiment) inArm(a *arm, err error) error {
	if err == nil || len(e.arms) == 1 {
		return err
	}
	if fault, placed := errors.AsType[*tomlfile.Error](err); placed {
		return tomlfile.At(fault.Line, e.inArm(a, fault.Err))
	}
	return fmt.Errorf("arm %s: %w", text.Quote(a.name), err)
}

type typedGame[E any] struct{ kind games.Kind[E] }

func (g typedGame[E]) name() string { return g.kind.Name }

func (g typedGame[E]) parameters() []string {
	var keys []string
	for _, p := range g.kind.Parameters {
		keys = append(keys, p.Key)
	}
	return keys
}

func (g typedGame[E]) equip(e *Experiment) error {
	var worlds []*world[E]
	for _, a := range e.arms {
		game, choice, err := rulefile.Open(g.kind, a.ruleSet, a.parameters)
		if err != nil {
			return e.inArm(a, a.suggestSweep(err))
		}
		i := slices.IndexFunc(worlds, func(w *world[E]) bool {
			return w.choice.Set == choice.Set && slices.Equal(w.choice.Settings, choice.Settings)
		})
		if i < 0 {
			w, err := newWorld(e, game, choice)
			if err != nil {
				return e.inArm(a, err)
			}
			i, worlds = len(worlds), append(worlds, w)
		}
		if a.study != "" {
			a.lab, err = newStudyLab(a, worlds[i])
		} else {
			a.lab, err = newBreedingLab(e, a, worlds[i])
		}
		if err != nil {
			return e.inArm(a, err)
		}
	}
	return nil
}

// suggestSweep adds to an error about a parameter that was given a list.
func (a *arm) suggestSweep(err error) error {
	fault, placed := errors.AsType[*tomlfile.Error](err)
	if !placed || !slices.ContainsFunc(a.parameters, func(p tomlfile.Pair) bool { return p.Line == fault.Line && p.Kind == tomlfile.List }) {
		return err
	}
	return tomlfile.At(fault.Line, fmt.Errorf("%w; %s", fault.Err, sweepAdvice))
}
