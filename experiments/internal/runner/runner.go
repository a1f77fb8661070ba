// Package runner carries out single runs of an experiment's arms, and measures
// them. It is the only part of experiments that plays a game.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/experiments/internal/store"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/parallel"
)

// A Kind is a [games.Kind] with its entry type hidden.
type Kind struct {
	Name       string
	Parameters []string
	// addArms opens the game under each arm's rules, and fills in the arm.
	addArms func(*Runner) error
}

// NewKind hides a kind's entry type.
func NewKind[E any](kind games.Kind[E]) Kind {
	hidden := Kind{Name: kind.Name, addArms: func(r *Runner) error { return addArms(r, kind) }}
	for _, p := range kind.Parameters {
		hidden.Parameters = append(hidden.Parameters, p.Key)
	}
	return hidden
}

// A Runner carries out an experiment's runs. It holds games open until it is closed.
type Runner struct {
	// File has all that depends on the game filled in.
	File *spec.File
	// Layouts say how the fields' files were read, with the games' own notes, and Warnings what was skipped.
	Layouts, Warnings []string
	// Rejection is the first invalid row of a field's file, if there is one.
	Rejection error

	arms  []armRunner
	games []io.Closer
}

// An armRunner carries out one arm's runs.
type armRunner interface {
	run(ctx context.Context, seeds seeds, workers int) (*store.Record, error)
}

// seeds are a run's own luck, and that which all runs of an experiment share.
type seeds struct{ own, shared games.Seed }

// Open checks all of a file that depends on its game. It leaves the file as it was.
func Open(file *spec.File, kind Kind) (_ *Runner, err error) {
	r := &Runner{File: file.Clone()}
	r.File.Game = kind.Name
	defer func() {
		if err != nil {
			err = errors.Join(err, r.Close())
		}
	}()
	defer parallel.Recover(&err)
	if err := kind.addArms(r); err != nil {
		return nil, err
	}
	return r, r.File.Bind()
}

// Close closes the games.
func (r *Runner) Close() (err error) {
	for _, game := range r.games {
		err = cmp.Or(err, game.Close())
	}
	return err
}

// Run does one run. Its luck is keyed by the arm's name, so arms are
// independent, and adding one changes no other.
func (r *Runner) Run(ctx context.Context, seed games.Seed, j store.Job, workers int) (*store.Record, error) {
	a := r.File.Arms[j.Arm]
	record, err := r.arms[j.Arm].run(ctx, seeds{own: seed.For("arm").For(a.Name).Key(j.Run), shared: seed}, workers)
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return nil, r.File.InArm(a, fmt.Errorf("run %d: %w", j.Run+1, err))
	}
	if j.Run > 0 {
		record.Champions, record.Sections = nil, nil // only the first run's are shown
	}
	return record, nil
}

func addArms[E any](r *Runner, kind games.Kind[E]) error {
	variants := map[string]*variant[E]{}
	for _, a := range r.File.Arms {
		var err error
		rules := a.RulesKey()
		if variants[rules] == nil {
			if variants[rules], err = openVariant(r, kind, a); err != nil {
				return r.File.InArm(a, err)
			}
		}
		v := variants[rules]
		a.Rules, a.ParameterValues, a.Curves = v.game.Info.Rules, parameterValues(kind, a), v.curves
		var arm armRunner
		if a.Study != "" {
			arm, err = newStudyArm(a, v.game.Analyser)
		} else {
			arm, err = newBreedingArm(r.File, a, v)
		}
		if err != nil {
			return r.File.InArm(a, err)
		}
		r.arms = append(r.arms, arm)
	}
	return nil
}

// parameterValues returns the parameters in force in an arm. A kind states only
// its default set's values, so under another set these are the arm's own settings.
func parameterValues[E any](kind games.Kind[E], a *spec.Arm) map[string]string {
	values := map[string]string{}
	if a.RuleSet.Text == "" || slices.Index(kind.RuleSets, a.RuleSet.Text) == 0 {
		for _, p := range kind.Parameters {
			values[p.Key] = p.Default
		}
	}
	for _, pair := range a.Parameters {
		values[pair.Key] = pair.String()
	}
	return values
}
