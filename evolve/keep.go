package evolve

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"time"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/gallery"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// A keeper carries out a run while keeping it in a folder, which it has locked.
type keeper[E any] struct {
	*run[E]
	dir      string
	manifest manifest
	due      time.Time // of the next checkpoint
}

// keepNew founds a folder for a run that has not begun, and carries the run out.
func keepNew[E any](ctx context.Context, r *run[E], opts Options[E]) (*Result[E], error) {
	m := manifest{
		Format: formatVersion, Game: r.task.info.Name, Rules: r.task.info.Rules, Seed: r.Seed, Settings: r.Settings,
		FieldLabel: opts.FieldLabel, Inputs: opts.Inputs, Command: opts.Command,
	}
	var documents []document
	keep := func(name string, entries []E) {
		if len(entries) > 0 {
			contents := indented(formatAll(r.game, entries))
			documents = append(documents, document{name, contents})
			m.Kept = append(m.Kept, Input{name, checksum(contents)})
		}
	}
	keep(fieldFile, opts.Field)
	keep(startFile, opts.Start)
	// From here on the manifest is as Resume would read it: JSON mends names that are not UTF-8.
	m, err := m.reread()
	if err != nil {
		return nil, err
	}
	unlock, err := found(opts.Folder, append(documents, document{manifestFile, indented(m)}))
	if err != nil {
		return nil, err
	}
	defer unlock()
	return (&keeper[E]{run: r, dir: opts.Folder, manifest: m}).carryOn(ctx)
}

// Resume carries on the run in a folder, to the generations that it was started
// with or, if generations is not 0, to that many. The result and the files are
// those of a run that was never stopped. Resuming a finished run returns its result.
//
// The game must have the rules that [GameOf] reports. If ctx ends first, Resume does as [Run] does.
func Resume[E any](ctx context.Context, game games.Breeder[E], dir string, generations int, control Control) (result *Result[E], err error) {
	defer parallel.Recover(&err)
	if err := limit.Check("generations", generations, 0, limit.Generations); err != nil {
		return nil, mark(ErrSettings, err)
	}
	// Look before locking, so as not to leave a lock in a folder that is no run's.
	if _, err := readManifest(dir); err != nil {
		return nil, err
	}
	unlock, err := outdir.Lock(dir)
	if err != nil {
		return nil, err
	}
	defer unlock()
	k, saved, err := reopen(games.CapabilitiesOf(game), dir, control)
	if err != nil {
		return nil, err
	}
	if err := k.retarget(cmp.Or(generations, k.Generations)); err != nil {
		return nil, err
	}
	if k.generation() == k.Generations && saved.Findings != nil && !saved.Findings.Hurried {
		return k.recall(saved)
	}
	return k.carryOn(ctx)
}

// reopen reads a run back from its folder. The checkpoint is nil if there is none yet.
func reopen[E any](game *games.Capabilities[E], dir string, control Control) (*keeper[E], *checkpoint, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, nil, err
	}
	if info := game.Info; info.Name != m.Game || info.Rules.String() != m.Rules.String() {
		return nil, nil, fmt.Errorf("%s is a run of %s, not of %s", dir, gameTitle(m.Game, m.Rules), gameTitle(info.Name, info.Rules))
	}
	saved, err := readCheckpoint(dir, m)
	if err != nil {
		return nil, nil, err
	}
	opts := Options[E]{Settings: m.Settings, FieldLabel: m.FieldLabel, Control: control}
	if opts.Field, err = readKept(game, dir, m, fieldFile); err != nil {
		return nil, nil, err
	}
	if opts.Start, err = readKept(game, dir, m, startFile); err != nil {
		return nil, nil, err
	}
	r, err := newRun(game, opts)
	if err != nil {
		// The fault is the file's, so it is not passed on as ErrSettings.
		return nil, nil, fmt.Errorf("%s is damaged: %v", filepath.Join(dir, manifestFile), err)
	}
	if saved != nil {
		if err := r.restore(saved); err != nil {
			return nil, nil, damagedCheckpoint(dir, err)
		}
	}
	return &keeper[E]{run: r, dir: dir, manifest: m}, saved, nil
}

func gameTitle(name string, rules games.RuleChoice) string {
	if rules.String() == "" {
		return text.Plain(name)
	}
	return text.Plain(name + " (" + rules.String() + ")")
}

// retarget changes how many generations the run is to have.
func (k *keeper[E]) retarget(generations int) error {
	if generations < k.generation() {
		return fmt.Errorf("%s has already reached generation %d, so it cannot end at %d; the count is of the whole run, not of generations to add",
			k.dir, k.generation(), generations)
	}
	if generations == k.Generations {
		return nil
	}
	k.Generations, k.manifest.Settings.Generations = generations, generations
	return writeAll(k.dir, document{manifestFile, indented(k.manifest)})
}

// carryOn finishes the run and publishes it, or saves what there is if ctx ends.
func (k *keeper[E]) carryOn(ctx context.Context) (*Result[E], error) {
	k.afterGeneration = func() error { return mark(ErrResumable, k.saveIfDue()) }
	result, err := k.finish(ctx)
	var found *findings
	if err == nil {
		found, err = k.find(ctx, result)
	}
	if err != nil && !interrupted(ctx, err) {
		return nil, err
	} else if result == nil {
		return nil, mark(ErrResumable, err)
	}
	saved := k.snapshot(k.manifest)
	var failure error
	if saved.Findings = found; found != nil {
		failure = k.publish(saved)
	} else if failure = saved.save(k.dir); failure == nil {
		failure = writeAll(k.dir, historyTable(k.Settings, saved), bestTable(spell(k.game, result.Best)))
	}
	if failure != nil {
		return nil, mark(ErrResumable, failure)
	}
	return result, mark(ErrResumable, err)
}

// saveIfDue saves twice a second, or less often if that would take over a
// twentieth of the time. The clock decides only how much a kill can undo.
func (k *keeper[E]) saveIfDue() error {
	began := time.Now()
	if began.Before(k.due) {
		return nil
	}
	saved := k.snapshot(k.manifest)
	if err := saved.save(k.dir); err != nil {
		return err
	}
	err := writeAll(k.dir, historyTable(k.Settings, saved))
	k.due = time.Now().Add(max(500*time.Millisecond, 20*time.Since(began)))
	return err
}

// publish writes a finished run's files. The checkpoint goes last, so one with
// findings vouches for the rest.
func (k *keeper[E]) publish(saved *checkpoint) error {
	view := savedRun{k.manifest, saved}
	if err := writeAll(k.dir, view.tables()...); err != nil {
		return err
	}
	if _, err := gallery.Fill(view.report(), k.dir, "png", k.Workers); err != nil {
		return err
	}
	return saved.save(k.dir)
}

// recall returns a finished run's result, and writes its files again only if one is lost or changed.
func (k *keeper[E]) recall(saved *checkpoint) (result *Result[E], err error) {
	result = k.result()
	if result.Opponents, err = parseAll(k.game, saved.Findings.Opponents); err != nil {
		return nil, damagedCheckpoint(k.dir, err)
	}
	if k.field != nil {
		result.Opponents = k.field.Entries
	}
	for _, f := range saved.Findings.Best {
		entry, err := parseSaved(k.game, f.Entry)
		if err != nil {
			return nil, damagedCheckpoint(k.dir, err)
		}
		result.Best = append(result.Best, Finalist[E]{entry, f.Fitness, f.Method, f.Margin})
	}
	view, whole := savedRun{k.manifest, saved}, exists(k.dir, reportFile)
	for _, table := range view.tables() {
		whole = whole && table.isIn(k.dir)
	}
	for _, figure := range gallery.Figures(view.report()) {
		whole = whole && exists(k.dir, figure.Name+".png")
	}
	if !whole {
		if err := k.publish(saved); err != nil {
			return nil, err
		}
	}
	return result, nil
}
