package evolve

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/parallel"
)

// An Input names a file that a run was made from.
type Input struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
}

// GameOf returns the name of the game that a run folder is for, and its rules.
func GameOf(dir string) (name string, rules games.RuleChoice, err error) {
	m, err := rundir.ReadManifest(dir)
	return m.Game, m.Rules, err
}

// Resume carries on the run in a folder, to the generations that it was started
// with or, if generations is not 0, to that many. The result and the files are
// those of a run that was never stopped. Resuming a finished run returns its result.
//
// The game must have the rules that [GameOf] reports, which [games.Kind.Load]
// ensures. A few stored matches are played again, to check that it has not changed.
// If ctx ends first, Resume does as [Run] does.
func Resume[E any](ctx context.Context, game games.Breeder[E], dir string, generations int, control Control) (result *Result[E], err error) {
	defer parallel.Recover(&err)
	if err := limit.Check("generations", generations, 0, limit.Generations); err != nil {
		return nil, mark(ErrSettings, err)
	}
	folder, err := rundir.Open(dir)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	r, saved, err := reopen(ctx, games.CapabilitiesOf(game), folder, control)
	if err != nil {
		return nil, err
	}
	if generations = cmp.Or(generations, r.Generations); generations < r.generation() {
		return nil, fmt.Errorf("%s has already reached generation %d, so it cannot end at %d; the count is of the whole run, not of generations to add",
			dir, r.generation(), generations)
	}
	r.Generations = generations
	if err := folder.SetGenerations(generations); err != nil {
		return nil, err
	}
	if r.generation() < generations || saved.Findings == nil || saved.Findings.Hurried {
		return r.finishIn(ctx, folder)
	}
	if result, err = r.recall(saved.Findings); err != nil {
		return nil, folder.DamagedCheckpoint(err)
	}
	err = folder.Repair(saved, r.Workers)
	result.Warnings = folder.Warnings
	return result, err
}

// createFolder starts the folder of a run that has not begun.
func (r *run[E]) createFolder(opts Options[E]) (*rundir.Dir, error) {
	settings, err := json.Marshal(r.Settings)
	if err != nil {
		return nil, err
	}
	m := rundir.Manifest{
		Game: r.game.Info.Name, Rules: r.game.Info.Rules, Seed: r.Seed, Settings: settings,
		FieldLabel: opts.FieldLabel, Contest: opts.Contest, Command: opts.Command,
	}
	if r.Require != "" || r.contest != nil || r.model.compares != "" || !r.byTournament() || m.Rules.GameFile != (games.Script{}) {
		m.Format = rundir.SecondFormat
	}
	for _, input := range opts.Inputs {
		m.Inputs = append(m.Inputs, rundir.Input(input))
	}
	return rundir.Create(opts.Folder, m, formatAll(r.game, opts.Field), formatAll(r.game, opts.Start))
}

// reopen reads a run back from its folder. The checkpoint is nil if there is none yet.
func reopen[E any](ctx context.Context, game *games.Capabilities[E], folder *rundir.Dir, control Control) (r *run[E], saved *rundir.Checkpoint, err error) {
	m := folder.Manifest
	if !mayHaveRules(game, m) {
		return nil, nil, otherGameError(folder, game.Info)
	}
	opts := Options[E]{FieldLabel: m.FieldLabel, Contest: m.Contest, Control: control}
	if opts.Field, opts.Start, err = rundir.Entries(folder, func(notations []string) ([]E, error) { return parseAll(game, notations) }); err != nil {
		return nil, nil, err
	}
	if err = json.Unmarshal(m.Settings, &opts.Settings); err == nil {
		r, err = newRun(ctx, game, opts)
	}
	if parallel.Stopped(ctx, err) || errors.Is(err, errNoTime) {
		return nil, nil, mark(ErrResumable, err)
	} else if err != nil {
		return nil, nil, folder.DamagedManifest(err)
	}
	if saved, err = folder.Checkpoint(); err != nil {
		return nil, nil, err
	}
	if saved != nil {
		if err := r.restore(saved); err != nil {
			return nil, nil, folder.DamagedCheckpoint(err)
		}
	}
	err = parallel.Guard(func() error { return r.checkSameGame(ctx, folder, saved) })
	if parallel.Stopped(ctx, err) {
		err = mark(ErrResumable, err)
	}
	return r, saved, err
}

// finishIn finishes the run and publishes it in its folder, or saves what there is if ctx ends.
func (r *run[E]) finishIn(ctx context.Context, folder *rundir.Dir) (*Result[E], error) {
	r.save = func() error { return mark(ErrResumable, folder.SaveIfDue(r.snapshot)) }
	stopping, stop := context.WithCancel(ctx)
	defer stop()
	r.stopping = stopping
	var saved *rundir.Checkpoint
	var result *Result[E]
	var findings *rundir.Findings
	err := parallel.Guard(func() (err error) {
		if result, err = r.finish(ctx); err == nil {
			findings, err = r.chartData(ctx, result)
		}
		if err == nil {
			saved = r.snapshot() // which plays, and so may fail too
		}
		return err
	})
	if result == nil || err != nil && !parallel.Stopped(ctx, err) {
		if stop(); r.generation() >= 0 && !errors.Is(err, ErrResumable) {
			// The game has failed, and its other methods may too. Then the last checkpoint stands.
			_ = parallel.Guard(func() error { return folder.SaveStopped(r.snapshot(), formatFinalists(r.game, r.leaders())) })
		}
		return nil, mark(ErrResumable, err)
	}
	if err != nil {
		saved = r.snapshot()
	}
	var failure error
	if saved.Findings = findings; findings != nil {
		failure = folder.Publish(saved, r.Workers)
		result.Warnings = folder.Warnings
	} else {
		failure = folder.SaveStopped(saved, formatFinalists(r.game, result.Best))
	}
	if failure != nil {
		return nil, mark(ErrResumable, failure)
	}
	return result, mark(ErrResumable, err)
}
