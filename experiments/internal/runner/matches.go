package runner

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/contender/contender/evolve/reply"
	"github.com/contender/contender/experiments/internal/spec"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/formula"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// A side picks the entries that play one part in a measure. It has none if they are not yet born.
type side[E any] func(ev *evolution[E]) ([]E, error)

// side returns the side that the measure's key "subject" or "against" names.
func (b *breedingArm[E]) side(file *spec.File, m *spec.Measure, key, name string) (side[E], error) {
	switch name {
	case spec.SideChampion:
		return func(ev *evolution[E]) ([]E, error) { return ev.population[:1], nil }, nil
	case spec.SideChampions:
		return func(ev *evolution[E]) ([]E, error) { return pickSpaced(ev.champions, m.Sample), nil }, nil
	case spec.SidePopulation:
		return func(ev *evolution[E]) ([]E, error) { return pickAtRandom(ev.population, m.Sample, ev.seed(key)), nil }, nil
	case spec.SideAncestors:
		return func(ev *evolution[E]) ([]E, error) {
			return pickAtRandom(ev.past[m.Generation], m.Sample, ev.seed(key)), nil
		}, nil
	}
	i, err := file.FindField(name, spec.Sides...)
	return func(ev *evolution[E]) ([]E, error) { return b.entries(ev.ctx, i, ev.seeds) }, spec.At(m.Table, key, err)
}

func (b *breedingArm[E]) subject(file *spec.File, m *spec.Measure) (side[E], error) {
	if !m.Sets("entry") {
		return b.side(file, m, "subject", m.Subject)
	}
	entry, err := b.game.Parse(m.Entry)
	if err != nil {
		return nil, spec.At(m.Table, "entry", fmt.Errorf("entry %s: %w", text.Quote(m.Entry), err))
	}
	return func(*evolution[E]) ([]E, error) { return []E{entry}, nil }, nil
}

// matchMetric returns the metric of a measure that sets two sides against each other.
func (b *breedingArm[E]) matchMetric(file *spec.File, m *spec.Measure, c *spec.Column) (metric[E], error) {
	subject, subjectErr := b.subject(file, m)
	against, againstErr := b.side(file, m, "against", m.Against)
	if m.Kind == spec.KindBouts && b.game.GroupPlayer == nil {
		return nil, spec.At(m.Table, "kind", fmt.Errorf(`%s has no group bouts; use kind = "matches"`, file.Game))
	}
	c.Domain = b.domainOf(m)
	return func(ev *evolution[E]) (float64, error) {
		subjects, subjectErr := subject(ev)
		opponents, againstErr := against(ev)
		switch {
		case len(subjects) == 0 || len(opponents) == 0:
			return math.NaN(), cmp.Or(subjectErr, againstErr)
		case m.Kind == spec.KindBouts:
			return ev.playBouts(m, subjects, opponents)
		case m.Kind == spec.KindReply:
			return ev.replyEdge(opponents)
		}
		return ev.playMatches(m.Figure, subjects, opponents, m.Repeats)
	}, cmp.Or(subjectErr, againstErr)
}

// domainOf returns the values that a measure of two sides can take. It leaves
// them open if every run plays the same matches, since its one value is then exact.
func (b *breedingArm[E]) domainOf(m *spec.Measure) formula.Domain {
	fixed := func(side string) bool {
		return slices.ContainsFunc(b.fields, func(f *spec.Field) bool { return f.Name == side && !f.Fresh })
	}
	byWins := b.game.Info.Ranking == games.ByWins || b.game.Info.Ranking == games.ByWinsAndTies
	switch {
	case m.Kind == spec.KindMatches && b.game.Info.Certain && fixed(m.Against) && (m.Sets("entry") || fixed(m.Subject)):
		return formula.Domain{}
	case slices.Contains([]string{"wins", "ties", "losses", "survival"}, m.Figure), m.Figure == "score" && byWins:
		return spec.Share
	case (m.Figure == "edge" || m.Kind == spec.KindReply) && byWins:
		return formula.Domain{Bounded: true, Low: -1, High: 1}
	}
	return formula.Domain{}
}

// playMatches returns a figure's mean per match, each subject meeting each opponent.
func (ev *evolution[E]) playMatches(figure string, subjects, opponents []E, repeats int) (float64, error) {
	info, field := ev.game.Info, arena.NewField(ev.game, opponents)
	if figure == "points" {
		field.Batch = nil // a game's own batch may leave points out
	}
	repeats = cmp.Or(repeats, info.Repeats)
	outcomes, err := field.Play(ev.ctx, subjects, arena.Options{Seed: ev.seed("matches"), Repeats: repeats, Workers: ev.workers})
	var total games.Outcome
	for _, outcome := range outcomes {
		total.Add(outcome)
	}
	return figureOf(figure, info.Ranking, total) / (float64(len(subjects)) * float64(len(opponents)) * float64(repeats)), err
}

func figureOf(figure string, ranking games.Ranking, o games.Outcome) float64 {
	switch figure {
	case "edge":
		return ranking.Edge(o)
	case "wins":
		return o.Wins
	case "ties":
		return o.Ties
	case "losses":
		return o.Losses
	case "points":
		return o.Points[0]
	}
	return ranking.Score(o)
}

// playBouts returns the subjects' mean survival or kills per bout, each bout
// among opponents drawn at random. A group of two is a duel.
func (ev *evolution[E]) playBouts(m *spec.Measure, subjects, opponents []E) (float64, error) {
	const usualBouts = 50
	player, bouts := ev.game.GroupPlayer, cmp.Or(m.Repeats, usualBouts)
	totals := make([]float64, len(subjects))
	err := parallel.Do(ev.ctx, ev.workers, len(subjects), func(i int) error {
		rng := ev.seed("bouts").Key(i).Rand()
		group, teams, fates := make([]E, m.Group), make([]int, m.Group), make([]games.Fate, m.Group)
		for bout := 0; bout < bouts && ev.ctx.Err() == nil; bout++ {
			for seat := range group {
				group[seat], teams[seat] = opponents[rng.IntN(len(opponents))], seat
			}
			group[0] = subjects[i]
			if seed := games.Seed(rng.Uint64()); m.Group == 2 {
				fates[0] = player.Duel(group[0], group[1], seed)[0]
			} else {
				player.Melee(group, teams, seed, fates)
			}
			if m.Figure == "kills" {
				totals[i] += float64(fates[0].Kills)
			} else if fates[0].Died == 0 {
				totals[i]++
			}
		}
		return context.Cause(ev.ctx)
	})
	total := 0.0
	for _, x := range totals {
		total += x
	}
	return total / (float64(len(subjects)) * float64(bouts)), err
}

// replyEdge finds a reply to some opponents in a short search, and returns
// its edge in fresh matches, so that the search's luck is not counted. Where a
// side's own points rank it, that is what it gains on the opponents' score against themselves.
func (ev *evolution[E]) replyEdge(opponents []E) (float64, error) {
	const freshMatches = 2000
	found, err := reply.Quick(ev.ctx, ev.game, opponents, reply.Options{Seed: ev.seed("reply"), Workers: ev.workers})
	if err != nil {
		return 0, err
	}
	best, repeats := []E{found}, max(1, freshMatches/len(opponents))
	if !ev.byOwnPoints {
		return ev.playMatches("edge", best, opponents, repeats)
	}
	// A sample of a large side is enough to say how it does against itself.
	const sampled = 50
	own := pickAtRandom(opponents, sampled, ev.seed("own"))
	score, err := ev.playMatches("score", best, opponents, repeats)
	ownScore, ownErr := ev.playMatches("score", own, opponents, max(1, repeats/len(own)))
	return score - ownScore, cmp.Or(err, ownErr)
}

// spacedPlaces returns at most n places in a list, evenly spaced from its first to its last.
func spacedPlaces(length, n int) []int {
	places := make([]int, min(n, length))
	for i := range places {
		places[i] = length - 1
		if len(places) > 1 {
			places[i] = int(int64(i) * int64(length-1) / int64(len(places)-1))
		}
	}
	return places
}

func pickSpaced[T any](items []T, n int) []T {
	var picked []T
	for _, i := range spacedPlaces(len(items), n) {
		picked = append(picked, items[i])
	}
	return picked
}

func pickAtRandom[T any](items []T, n int, seed games.Seed) []T {
	items = slices.Clone(items)
	rng := seed.Rand()
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
	return items[:min(n, len(items))]
}
