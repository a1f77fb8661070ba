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
	// enoughMatches, per entry and generation, show a mutation's effect through a game's luck.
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
	awaitsRivals bool    // a field is yet to be coevolved, for a requirement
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
	t.awaitsRivals = opts.needsRivals()
	t.series = game.Remembers(opts.Field...)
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
	s.fillAids(t)
	s.fillMeasuring(t)
	s.fillPopulation(t)
	s.fillRepeats(t)
	s.fillGenerations(t)
	s.fillBreeding(t)
	return s, s.checkFit(t)
}

// fill gives a setting a value, unless it has one.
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

// fillAids turns on the aids to search that suit the model, the game and the opponents.
func (s *Settings) fillAids(t task) {
	if t.model.aided {
		declined := s.LocalSearch != nil && *s.LocalSearch == 0
		fill(&s.Polish, t.climbs() && !declined && !s.scheduled())
		if t.improves && !s.scheduled() && !s.Exact {
			fill(&s.LocalSearch, pick(s.coevolves(), 0.25, 0.5))
		}
		fill(&s.LocalSearch, 0)
		if s.climbsField(t) {
			fill(&s.Immigrants, 0.5) // a fast climb makes a fresh start worth as much as a child
		}
		if !s.coevolves() && s.luckless(t) {
			fill(&s.Restart, 8)
		}
		fill(&s.Niching, t.measures)
	}
	fill(&s.Polish, false)
	fill(&s.LocalSearch, 0)
	fill(&s.Immigrants, 0)
	fill(&s.Restart, 0)
	fill(&s.Niching, false)
}

// fillMeasuring sizes what only reports on a run: its finalists and its yardstick.
func (s *Settings) fillMeasuring(t task) {
	const fewFinalists = 3 // enough to choose between
	finalists, smallestYardstick := usualFinalists, 8
	if t.info.MatchCost > slowMeeting {
		finalists, smallestYardstick = fewFinalists, 4
	}
	if s.meetsField() && !s.scheduled() {
		cost := t.judgingCost * float64(t.field)
		few := budget.Count(budget.FewFinalists, cost, 1, fewFinalists)
		finalists = budget.Count(budget.UsualFinalists, cost, few, usualFinalists)
	}
	fill(&s.Finalists, finalists)
	if s.coevolves() {
		fill(&s.Yardstick, budget.Count(budget.Measuring, t.info.MatchCost, smallestYardstick, 64))
	}
	fill(&s.Yardstick, 0)
}

// luckless reports whether an entry's fitness against given opponents is always the same.
func (s *Settings) luckless(t task) bool { return t.certain || s.Exact }

// unchanging reports whether an entry's fitness is the same in every generation.
func (s *Settings) unchanging(t task) bool {
	return !s.coevolves() && !s.scheduled() && s.luckless(t) && t.field <= s.Sample
}

// climbsField reports whether the game's own local search works against a field alone.
func (s *Settings) climbsField(t task) bool {
	return t.improves && *s.LocalSearch > 0 && !s.coevolves()
}

// matchCost returns the nanoseconds that a match for fitness takes.
func (s *Settings) matchCost(t task) float64 {
	return pick(s.Exact && t.expects, t.info.ExpectCost, t.matchCost)
}

// entryAllowance is what one entry may spend per generation in a run of the usual size.
const entryAllowance = budget.Breeding / (usualPopulation * usualGenerations)

// usualRepeats returns the length of a meeting, before it is fitted to the budget.
func (s *Settings) usualRepeats(t task) int {
	switch {
	case s.Repeats > 0:
		return s.Repeats
	case s.league():
		return 40 // as the schedules are published
	case s.scheduled():
		return 10
	case s.luckless(t) && !t.series:
		return 1 // every match would be the same
	}
	return t.info.Repeats
}

// fillPopulation fits the population and its opponents to the budget. Neither
// may depend on Generations: a longer run must begin as a shorter one does.
func (s *Settings) fillPopulation(t task) {
	meetingCost := s.matchCost(t) * float64(s.usualRepeats(t))
	meetings := entryAllowance / meetingCost // that an entry can afford
	smallestSample, smallestPopulation := 32, 24
	if meetingCost > slowMeeting {
		smallestSample, smallestPopulation = 8, 12
	} else if s.Exact {
		smallestSample = 8
	}
	if s.Sample == 0 {
		// Against a field alone, knowing it well is worth more than further generations.
		wanted := pick(s.coevolves(), meetings, 3*meetings)
		s.Sample = clamp(wanted, smallestSample, pick(s.meetsField(), 20_000, 2000))
	}
	if s.Population == 0 {
		// It shrinks if an entry cannot afford 16 meetings, or its group bouts or its breeding for 40 generations.
		size := min(usualPopulation*meetings/16, budget.Breeding/(40*s.matchCost(t)*max(s.groupCost(t), 1)))
		size = min(size, budget.Breeding/(40*t.info.BreedCost))
		s.Population = max(clamp(size, smallestPopulation, usualPopulation), min(t.start, limit.Population), ga.Gladiators*s.Islands)
	}
	fill(&s.Archive, pick(s.coevolves(), min(s.Sample/2, usualPopulation/2), 0))
}

// fillRepeats spends an entry's allowance on averaging out luck, where matches are independent.
func (s *Settings) fillRepeats(t task) {
	if s.Repeats > 0 || s.scheduled() || s.luckless(t) || t.series {
		s.Repeats = s.usualRepeats(t)
		return
	}
	matches := min(enoughMatches, entryAllowance/s.matchCost(t))
	s.Repeats = budget.Count(matches, float64(max(s.opponentCount(t), 1)), 1, enoughMatches)
}

// fillGenerations spends the budget for breeding.
func (s *Settings) fillGenerations(t task) {
	most := usualGenerations
	if s.climbsField(t) {
		most = climbingGenerations
	} else if *s.Restart > 0 {
		most *= 2 // with restarts, a run that has converged still gains from going on
	}
	cost := s.generationCost(t) + float64(t.info.BreedCost*float64(s.Population))
	cost *= 1 + float64(*s.LocalSearch*search.ClimbTries)
	s.Generations = cmp.Or(s.Generations, budget.Count(budget.Breeding, cost, 10, most))
}

// entryCost returns the nanoseconds that it takes to score an entry against so many opponents.
func (s *Settings) entryCost(t task, opponents int) float64 {
	return s.matchCost(t) * (float64(opponents*s.Repeats) + float64(s.groupCost(t)))
}

// generationCost returns about the nanoseconds that it takes to score a generation.
func (s *Settings) generationCost(t task) float64 {
	// Children that were scored as they were bred are scored again with the other survivors.
	times := pick(t.model.compares != "" && !s.unchanging(t), 2, 1)
	return s.entryCost(t, s.opponentCount(t)) * float64(times*s.Population)
}

// opponentCount returns how many opponents an entry meets per generation.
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
	if s.byTournament() {
		s.Selection = cmp.Or(s.Selection, 3)
	}
	fill(&s.Elite, pick(s.Model.Uses("elite"), clamp(float64(size/5), 1, 10), 0))
	fill(&s.CrossoverRate, 0.7)
	fill(&s.MutationRate, 0.8)
	if t.model.fights && s.Events == 0 {
		s.Events = s.Population / 2
	}
}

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
