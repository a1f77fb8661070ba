package evolve

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/contender/contender/evolve/internal/rundir"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/rulefile"
	"github.com/contender/contender/internal/text"
)

// A run must not carry on under other rules, and a game need not describe its
// own. So a checkpoint holds a few matches, which are played again on resuming.

const mostProbes = 32

var probeSeed = games.Seed(0).For("probes")

// probes plays some matches among the population and the field, self-play included.
func (r *run[E]) probes(ctx context.Context) []rundir.Probe {
	count := budget.Count(budget.Measuring, r.game.Info.MatchCost, 3, mostProbes)
	rng := probeSeed.Rand()
	probes := make([]rundir.Probe, count)
	for i := range probes {
		a, b := r.members[rng.IntN(len(r.members))].Entry, r.game.Random(&rng)
		if i%4 == 1 && r.rules.Field != nil {
			b = r.rules.Field.Entries[rng.IntN(len(r.rules.Field.Entries))]
		} else if i%4 == 2 {
			b = a
		} else if i%4 == 3 {
			a = r.game.Random(&rng) // an evolved population may have left much of the game behind
		}
		probes[i] = probe(r.game.WithContext(ctx), a, b, i)
	}
	return probes
}

// probesToSave is probes, but a run that is stopping keeps its last ones if new ones fail or
// are slow. Its game may have died or hung, and that must not cost it any generations.
func (r *run[E]) probesToSave() []rundir.Probe {
	ctx, cancel := parallel.Linger(r.stopping, time.Second)
	defer cancel()
	err := parallel.Guard(func() error { r.probed = r.probes(ctx); return nil })
	if err != nil && r.stopping.Err() == nil {
		parallel.Abort(err)
	}
	return r.probed
}

func probe[E any](game *games.Capabilities[E], a, b E, i int) rundir.Probe {
	outcome, score := game.Play(a, b, probeSeed.Key(i)), game.Info.Ranking.Score
	return rundir.Probe{Entries: [2]string{game.Format(a), game.Format(b)}, Scores: [2]float64{score(outcome), score(outcome.Flip())}}
}

// mayHaveRules reports whether a game can be the one that a run names. A game that
// has gained a rule set describes the same rules by that one, in fewer settings.
func mayHaveRules[E any](game *games.Capabilities[E], m rundir.Manifest) bool {
	now := game.Info.Rules
	return game.Info.Name == m.Game && (game.HasRules(m.Rules) || now.Script == m.Rules.Script && now.GameFile == m.Rules.GameFile && now.Set != m.Rules.Set && len(now.Settings) < len(m.Rules.Settings))
}

func otherGameError(folder *rundir.Dir, info games.Info) error {
	m := folder.Manifest
	if err := rulefile.CompareGameFiles(m.Rules.GameFile, info.Rules.GameFile); err != nil {
		return fmt.Errorf("%s is a run under other rules: %w", folder.Path, err)
	}
	if m.Game == info.Name && m.Rules.String() == info.Rules.String() {
		return fmt.Errorf("%s has changed since %s was run; the folder keeps its own copy", text.Plain(m.Rules.Script.Name), folder.Path)
	}
	return fmt.Errorf("%s is a run of %s, not of %s", folder.Path, rundir.Title(m.Game, m.Rules), rundir.Title(info.Name, info.Rules))
}

// checkSameGame replays the probes of the checkpoint that a run was restored from, if there was one.
func (r *run[E]) checkSameGame(ctx context.Context, folder *rundir.Dir, saved *rundir.Checkpoint) error {
	var probes []rundir.Probe
	if saved != nil {
		probes, r.probed = saved.Probes, saved.Probes
	}
	// Rules under another name are the same only if they also make the same entries.
	if !r.game.HasRules(folder.Manifest.Rules) && (probes == nil || !slices.Equal(probes, r.probes(ctx))) {
		return otherGameError(folder, r.game.Info)
	}
	for i, then := range probes {
		entries, err := parseAll(r.game, then.Entries[:])
		if err == nil {
			err = compareProbes(then, probe(r.game.WithContext(ctx), entries[0], entries[1], i))
		}
		if err != nil {
			return fmt.Errorf("%s has changed since %s was run: %w; put the old rules back, or start a new run", text.Plain(r.game.Info.Name), folder.Path, err)
		}
	}
	return nil
}

func compareProbes(then, now rundir.Probe) error {
	const tolerance = 1e-6 // a faster way to the same odds may round otherwise
	for side, score := range then.Scores {
		if math.Abs(now.Scores[side]-score) > tolerance*max(1, math.Abs(score)) {
			return fmt.Errorf("%s against %s scored %v to %v then, and scores %v to %v now",
				text.Quote(then.Entries[0]), text.Quote(then.Entries[1]), then.Scores[0], then.Scores[1], now.Scores[0], now.Scores[1])
		}
	}
	return nil
}
