package evolve

import (
	"cmp"

	"github.com/contender/contender/evolve/internal/ga"
	"github.com/contender/contender/evolve/internal/search"
	"github.com/contender/contender/games"
	"github.com/contender/contender/games/tournament"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/budget"
	"github.com/contender/contender/internal/limit"
)

const (
	usualPopulation  = 200
	usualGenerations = 100
	usualFinalists   = 10
	// enoughMatches, an entry a generation, keep luck from drowning a mutation's effect.
	enoughMatches = 3000
	// slowMeeting is the nanoseconds past which even the smallest usual run takes minutes.
	slowMeeting = 5e6
	// climbingGenerations are ample where a game's own local search meets a fixed
	// field: on real Blotto fields the optimum turns up within five.
	climbingGenerations = 30
)

// A task is what defaults are sized from: facts about a game and a run's inputs.
type task struct {
	info         games.Info
	model        modelNeeds
	field, start int
	matchCost    float64 // in nanoseconds, against the field if there is one
	certain      bool    // no match between genomes, or against the field, has luck in it
	series       bool    // the matches of a meeting depend on each other
	expects      bool
	measures     bool
	groupPlay    bool
	neighbours   bool
	improves     bool
	judgingCost  float64 // of a finalist's meeting with one of the field
}

func describeTask[E any](game *games.Capabilities[E], model modelNeeds, opts Options[E]) task {
	t := task{model: model, info: game.Info, field: len(opts.Field), start: len(opts.Start), certain: game.Certain(opts.Field...)}
	t.matchCost = arena.MatchCost(game, opts.Field, arena.Options{Repeats: opts.Repeats})
	t.series = game.Series != nil
	t.expects = game.Expecter != nil
	t.measures = game.Measurer != nil
	t.groupPlay = game.GroupPlayer != nil
	t.neighbours = game.Neighbourer != nil
	t.judgingCost = arena.ExpectCost(game, t.field, arena.Options{}, opts.Field...)
	rng := games.Seed(0).Rand()
	t.improves = arena.NewField(game, []E{game.Random(&rng)}).Improver != nil
	return t
}

func (t task) climbs() bool { return t.neighbours || t.improves }

// complete returns the settings with every default filled in, or what is wrong with them.
func (s Settings) complete(t task) (Settings, error) {
	if err := s.checkRanges(); err != nil {
		return s, err
	}
	if s.Schedule == tournament.RoundRobin {
		s.Schedule = ""
	}
	if s.Scoring == tournament.Standard {
		s.Scoring = ""
	}
	if s.Opponents == "" && t.field > 0 {
		s.Opponents = Field
	}
	s.Opponents = cmp.Or(s.Opponents, Population)
	if t.model.defaults != nil {
		t.model.defaults(&s)
	}
	s.fillSearch(t)
	s.fillSizes(t)
	s.fillBreeding(t)
	return s, s.checkFit(t)
}

func fill[T any](setting **T, value T) {
	if *setting == nil {
		*setting = &value
	}
}

// pick returns yes if the condition holds, and otherwise no.
func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func clamp(x float64, least, most int) int { return int(max(float64(least), min(x, float64(most)))) }

// fillSearch chooses the aids to search.
func (s *Settings) fillSearch(t task) {
	aided := t.model.aided
	declined := s.LocalSearch != nil && *s.LocalSearch == 0
	fill(&s.Polish, aided && !declined && t.climbs() && !s.scheduled())
	improves := aided && t.improves && !s.scheduled() && !s.Exact
	fill(&s.LocalSearch, pick(improves, pick(s.coevolves(), 0.25, 0.5), 0))
	fill(&s.Immigrants, pick(aided && s.climbsField(t), 0.5, 0))
	fill(&s.Niching, aided && t.measures)
	fill(&s.Restart, pick(aided && !s.coevolves() && s.luckless(t), 8, 0))
	if s.meetsField() && !s.scheduled() {
		// A user waits twice the budget for the usual list, and six times for three entries to choose between.
		cost := t.judgingCost * float64(t.field)
		fill(&s.Finalists, budget.Count(2*budget.Judging, cost, budget.Count(6*budget.Judging, cost, 1, 3), usualFinalists))
	}
	slow := t.info.MatchCost > slowMeeting
	fill(&s.Finalists, pick(slow, 3, usualFinalists))
	fill(&s.Yardstick, pick(s.coevolves(), budget.Count(budget.Measuring, t.info.MatchCost, pick(slow, 4, 8), 64), 0))
}

func (s *Settings) luckless(t task) bool { return t.certain || s.Exact }

// climbsField reports whether the game's own local search works against a field alone.
func (s *Settings) climbsField(t task) bool {
	return t.improves && *s.LocalSearch > 0 && !s.coevolves()
}

// matchCost returns the nanoseconds that a match for fitness takes.
func (s *Settings) matchCost(t task) float64 {
	return pick(s.Exact && t.expects, t.info.ExpectCost, t.matchCost)
}

// fillSizes fits the population, its opponents and the generations to the budget.
// Only Generations may depend on the others: a longer run must begin as a shorter one does.
func (s *Settings) fillSizes(t task) {
	// What one entry may spend a generation in a run of the usual size.
	const allowance = budget.Breeding / (usualPopulation * usualGenerations)
	matchCost := s.matchCost(t)
	if s.scheduled() {
		s.Repeats = cmp.Or(s.Repeats, s.scheduleRepeats())
	}
	fixedRepeats := cmp.Or(s.Repeats, pick(s.luckless(t) && !(t.series && !t.certain), 1, t.info.Repeats))
	meetingCost := matchCost * float64(fixedRepeats)
	affordable := allowance / meetingCost
	slow := meetingCost > slowMeeting
	if s.Sample == 0 {
		s.Sample = clamp(affordable*pick(s.coevolves(), 1.0, 3), pick(s.Exact || slow, 8, 32), pick(s.meetsField(), 20_000, 2000))
	}
	if s.Population == 0 {
		// It shrinks if an entry cannot afford 16 meetings, or its group bouts for 40 generations.
		size := min(usualPopulation*affordable/16, budget.Breeding/(40*matchCost*max(s.groupCost(t), 1)))
		s.Population = max(clamp(size, pick(slow, 12, 24), usualPopulation), min(t.start, limit.Population), ga.Gladiators*s.Islands)
	}
	fill(&s.Archive, pick(s.coevolves(), min(s.Sample/2, usualPopulation/2), 0))

	opponents := s.opponentCount(t)
	if s.Repeats == 0 {
		s.Repeats = fixedRepeats
		if !s.luckless(t) && !t.series {
			s.Repeats = clamp(min(enoughMatches, allowance/matchCost)/float64(max(opponents, 1)), 1, enoughMatches)
		}
	}
	if s.Generations == 0 {
		entryCost := s.entryCost(t, opponents) * (1 + float64(*s.LocalSearch*search.ClimbTries))
		most := usualGenerations
		if s.climbsField(t) {
			most = climbingGenerations
		} else if *s.Restart > 0 {
			most *= 2 // with restarts, a run that has converged still gains from going on
		}
		s.Generations = budget.Count(budget.Breeding, entryCost*float64(s.Population), 10, most)
	}
}

// entryCost returns the nanoseconds that it takes to score an entry against so many opponents.
func (s *Settings) entryCost(t task, opponents int) float64 {
	return s.matchCost(t) * (float64(opponents*s.Repeats) + float64(s.groupCost(t)))
}

// generationCost returns about the nanoseconds that it takes to score a generation.
func (s *Settings) generationCost(t task) float64 {
	return s.entryCost(t, s.opponentCount(t)) * float64(s.Population)
}

// opponentCount returns how many opponents an entry meets a generation.
func (s *Settings) opponentCount(t task) int {
	return pick(s.coevolves(), min(s.Sample, s.Population-1)+*s.Archive, 0) + pick(s.meetsField(), min(s.Sample, t.field), 0)
}

// fillBreeding chooses how parents are picked and children made.
func (s *Settings) fillBreeding(t task) {
	if s.Islands == 0 {
		s.Islands = pick(t.model.aided && !s.coevolves(), clamp(float64(s.Population/50), 1, 4), 1)
	}
	size := s.islandSize(0)
	s.MigrateEvery = cmp.Or(s.MigrateEvery, 20)
	fill(&s.Migrants, pick(s.Islands > 1, max(1, size/25), 0))
	s.Selection = cmp.Or(s.Selection, 3)
	fill(&s.Elite, clamp(float64(size/5), 1, 10))
	fill(&s.CrossoverRate, 0.7)
	fill(&s.MutationRate, 0.8)
	if t.model.fights && s.Events == 0 {
		s.Events = s.Population / 2
	}
}

// scheduleRepeats returns the matches that a pair plays in the schedule as published.
func (s *Settings) scheduleRepeats() int { return pick(s.league(), 40, 10) }

// groupCost returns roughly what a schedule's group bouts cost an entrant, in matches.
func (s *Settings) groupCost(t task) float64 {
	// A melee of six costs far more than batched duels; elsewhere a group plays its 15 pairs.
	bout := pick(t.groupPlay, 160.0, 15)
	switch s.Schedule {
	case tournament.Basic:
		return 216 * bout
	case tournament.Complete:
		return 500 * bout
	}
	return 0
}
