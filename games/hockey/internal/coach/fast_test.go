package coach

import (
	"math"
	"slices"
	"testing"

	"github.com/contender/contender/games"
)

// A trial is a game solved exactly, to judge the fast coach by.
type trial struct {
	home, away Team
	exact      Plan
	value      float64
}

func newTrial(home, away Team) trial {
	odds := standardExact.Odds(home, away)
	return trial{home, away, standardExact.Plan(home, away), odds.Value()}
}

// error returns the fast coach's value less the exact one.
func (tr *trial) error(c *fastCoach) float64 {
	odds := c.Odds(tr.home, tr.away)
	return odds.Value() - tr.value
}

// homeLoss returns the goals that the fast coach gives up at home to the exact one.
func (tr *trial) homeLoss(c *fastCoach) float64 {
	t, homes, earned := c.rules, c.Plan(tr.home, tr.away).Home, 0.0
	for _, o := range tr.exact.Openings {
		expected := c.expect(tr.away, o.Away[0].Lines[0])
		for _, home := range homes {
			answer := t.bestAnswer(home.Lines, expected)
			for _, away := range o.Away {
				earned += home.Chance * away.Chance * float64(t.lookUpGame(home.Lines, away.Lines, answer).Net())
			}
		}
	}
	return tr.value - earned
}

// expect returns the lineup that the fast coach expects after a first line: the
// one on its menu, or for a line that it never sends itself, the rest by rank.
func (c *fastCoach) expect(away Team, first Line) Lineup {
	for _, p := range c.away {
		if lines := p.lineup(&away); lines[0] == first {
			return lines
		}
	}
	rest := away[:]
	for _, skill := range first {
		i := slices.Index(rest, skill)
		rest = slices.Delete(rest, i, i+1)
	}
	return Lineup{first, Line(rest), Line(rest[LineSize:])}
}

// awayLoss returns the goals that the fast coach gives up away to the exact one,
// whose answers are the safest for its mix, with no knowledge of the fast coach.
func (tr *trial) awayLoss(tb testing.TB, c *fastCoach) float64 {
	s := newSolver(c.rules, tr.home, tr.away)
	p := Plan{Home: tr.exact.Home}
	for _, o := range c.Plan(tr.home, tr.away).Openings {
		p.Openings = append(p.Openings, Opening{o.Away, answersTo(tb, s, p.Home, o.Away[0].Lines[0])})
	}
	odds := p.odds(c.rules)
	return odds.Value() - tr.value
}

// answersTo returns the exact coach's answers to any first line.
func answersTo(tb testing.TB, s *solver, home []Choice, first Line) [][LineCount]float64 {
	var mix []split
	var chances []float64
	for _, h := range home {
		var lines split
		for i, l := range h.Lines {
			lines[i] = uint16(slices.Index(s.home.lines, l))
		}
		slices.Sort(lines[:])
		mix, chances = append(mix, lines), append(chances, h.Chance)
	}
	s.answerer.setMix(s.rounds.rows, mix, chances)
	answers, err := s.answerer.answers(s.openings[slices.Index(s.away.lines, first)])
	if err != nil {
		tb.Fatal(err)
	}
	return answers
}

func (s Source) trials(seed games.Seed, count int) []trial {
	rng := seed.For(s.Name).Rand()
	trials := make([]trial, count)
	for i := range trials {
		trials[i] = newTrial(s.Draw(&rng), s.Draw(&rng))
	}
	return trials
}

func TestFastCoachAgreesWithItsPlan(t *testing.T) {
	rng := games.Seed(1).Rand()
	for _, v := range append(variants, standardVariant) {
		rules, teams := v.Rules, SourcesFor(v.Rules, v.total).FirstPopulation
		fast := newFastCoach(&rules, homeMenu, awayMenu)
		for range 100 {
			home, away := teams.Draw(&rng), teams.Draw(&rng)
			p := fast.Plan(home, away)
			checkPlan(t, p, home, away)
			var want Odds
			for c := range p.courses {
				_, s := rules.Rounds(c.Home, c.Away, c.Answer)
				want.add(s, c.Chance)
			}
			if got := fast.Odds(home, away); got != want {
				t.Fatalf("%+v: %v at home to %v has odds %v, but %v by the rules", rules, home, away, got, want)
			}
		}
	}
}

func TestFastCoachIsNearTheExactOne(t *testing.T) {
	trials := standard().Uniform.trials(3, 60)
	var off, home, away float64
	for _, tr := range trials {
		off += math.Abs(tr.error(standardFast))
		atHome, atAway := tr.homeLoss(standardFast), tr.awayLoss(t, standardFast)
		if min(atHome, atAway) < -1e-6 {
			t.Errorf("%v at home to %v: the fast coach beats an equilibrium, so it must be peeking", tr.home, tr.away)
		}
		home, away = home+atHome, away+atAway
	}
	if n := float64(len(trials)); max(off, home, away)/n > 0.25 {
		t.Errorf("it is off by %.3f goals per game, and loses %.3f at home and %.3f away", off/n, home/n, away/n)
	}
}

// BenchmarkFastCoachError reports goals per game, on teams that the menus were not tuned on.
func BenchmarkFastCoachError(b *testing.B) {
	c := standardFast
	for _, source := range standard().all() {
		b.Run(source.Name, func(b *testing.B) {
			trials := source.trials(2, 300)
			var off, bias, worst, home, away float64
			for _, tr := range trials {
				e := tr.error(c)
				off, bias, worst = off+math.Abs(e), bias+e, max(worst, math.Abs(e))
				home, away = home+tr.homeLoss(c), away+tr.awayLoss(b, c)
			}
			n := float64(len(trials))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(off/n, "mean-abs-error")
			b.ReportMetric(bias/n, "bias")
			b.ReportMetric(worst, "worst-error")
			b.ReportMetric(home/n, "home-loss")
			b.ReportMetric(away/n, "away-loss")
		})
	}
}

// BenchmarkFastCoach times one game, between teams that change every time.
func BenchmarkFastCoach(b *testing.B) {
	rng := games.Seed(1).Rand()
	teams := make([]Team, 1<<12)
	for i := range teams {
		teams[i] = standard().Uniform.Draw(&rng)
	}
	tallies()
	for b.Loop() {
		standardFast.Odds(teams[rng.IntN(len(teams))], teams[rng.IntN(len(teams))])
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N), "ns/game")
}
