package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A Schedule says who plays whom.
type Schedule string

// The schedules. Complete, Basic, Test and Team are RoboWar's, and League is
// Robocode Little League's.
const (
	RoundRobin Schedule = "round-robin" // every pair meets; ranked as the game ranks
	Complete   Schedule = "complete"    // duels and groups, then both again among the top six
	Basic      Schedule = "basic"       // duels and groups
	Test       Schedule = "test"        // one entrant duels each other and is in every group
	Team       Schedule = "team"        // a round robin of teams of two
	League     Schedule = "league"      // seasons of random pairings, ranked by rating
)

var schedules = []Schedule{RoundRobin, Complete, Basic, Test, Team, League}

// A Scoring says what a bout of RoboWar's schedules is worth.
type Scoring string

// The scorings.
const (
	Standard   Scoring = "standard"   // points for staying alive
	Aggressive Scoring = "aggressive" // and a point per kill
)

// A Division is a part of a league.
type Division string

// The divisions that a league runs only on request.
const (
	Haiku  Division = "haiku"  // up to 4 lines
	Sonnet Division = "sonnet" // up to 14 lines
	Femto  Division = "femto"  // every score is divided by the entrant's size
)

const (
	defaultBouts   = 10
	defaultGroups  = 6
	defaultRounds  = 40
	defaultSeasons = 8
)

// Options say how to run a tournament. The zero value is the game's own round robin.
type Options struct {
	Schedule Schedule
	Seed     games.Seed
	// Repeats is the matches that a pair plays. The default is the game's in a
	// round robin, 40 in a league and 10 in the other schedules.
	Repeats int

	// Scoring is for Complete, Basic, Test and Team. The default is Standard.
	Scoring Scoring
	// Groups is the groups drawn for each entrant in Complete, Basic and Test. The default is 6.
	Groups int
	// Subject is the name, or else the entry, of the entrant that Test is about.
	Subject string

	// Seasons is the length of a League. The default is 8.
	Seasons int
	// Divisions are those that a League runs besides the divisions by size.
	Divisions []Division
	// OmitBattles leaves a League's battles out of its result, so that memory
	// does not grow with the seasons.
	OmitBattles bool

	// Tiebreaks part equal scores in RoundRobin and Team. Each is for those whom the earlier ones leave tied.
	Tiebreaks []Tiebreak

	// Odds asks a RoundRobin for each entrant's [Odds].
	Odds bool
	// Replays is how often the tournament is played again for them. The default
	// is from 20 to 10,000, by how much a replay costs.
	Replays int

	// HeadToHead is the most entrants, from the top, in the result's
	// [HeadToHead]. Test and League, in which not every pair meets, have none.
	HeadToHead int
	// MostPairings is about the most meetings to list in the result's [Pairings].
	MostPairings int

	// Title names the event.
	Title string
	// HideEntries keeps the entries out of the result. Read the roster with its option of that name.
	HideEntries bool

	// Workers is the goroutines to use, by default one per core. It changes no result.
	Workers int
	// Progress, if not nil, is told the share done, from 0 to 1, by one goroutine at a time.
	Progress func(share float64)
}

// Check reports an unknown name, a size past its limit, or an option that the
// schedule would ignore.
func (o Options) Check() error {
	schedule := cmp.Or(o.Schedule, RoundRobin)
	faults := []error{
		known("schedule", schedule, schedules...),
		known("scoring", cmp.Or(o.Scoring, Standard), Standard, Aggressive),
		checkSize("Options.Repeats", o.Repeats, limit.Repeats),
		checkSize("Options.Groups", o.Groups, limit.Groups),
		checkSize("Options.Seasons", o.Seasons, limit.Seasons),
		checkSize("Options.Replays", o.Replays, limit.Repeats),
		checkSize("a head-to-head table's size", o.HeadToHead, limit.HeadToHead),
		checkSize("the number of pairings to list", o.MostPairings, limit.Entries),
		schedule.takes("Options.Tiebreaks", len(o.Tiebreaks) > 0, RoundRobin, Team),
		// Standard scoring is what the other schedules do anyway.
		schedule.takes("Options.Scoring=aggressive", o.Scoring == Aggressive, Complete, Basic, Test, Team),
		schedule.takes("Options.Groups", o.Groups != 0, Complete, Basic, Test),
		schedule.takes("Options.Subject", o.Subject != "", Test),
		schedule.takes("Options.Seasons", o.Seasons != 0, League),
		schedule.takes("Options.Divisions", len(o.Divisions) > 0, League),
		schedule.takes("Options.Odds", o.Odds, RoundRobin),
	}
	for _, division := range o.Divisions {
		faults = append(faults, known("optional division", division, Haiku, Sonnet, Femto))
	}
	for _, tiebreak := range o.Tiebreaks {
		faults = append(faults, known("tiebreak", tiebreak, tiebreaks...))
	}
	if schedule == Test && o.Subject == "" {
		faults = append(faults, errors.New("the test schedule needs Options.Subject, the name of the entrant under test"))
	}
	if o.Replays != 0 && !o.Odds {
		faults = append(faults, errors.New("Options.Replays needs Options.Odds"))
	}
	return cmp.Or(faults...)
}

func known[S ~string](what string, word S, words ...S) error {
	if slices.Contains(words, word) {
		return nil
	}
	return text.Unknown(what, string(word), spell(words))
}

func spell[S ~string](words []S) []string {
	list := make([]string, len(words))
	for i, word := range words {
		list[i] = string(word)
	}
	return list
}

// checkSize lets 0 through, which stands for the default.
func checkSize(what string, n, most int) error {
	if n == 0 {
		return nil
	}
	return limit.Check(what, n, 1, most)
}

// takes refuses an option that is given although s is not among its takers.
func (s Schedule) takes(option string, given bool, takers ...Schedule) error {
	if !given || slices.Contains(takers, s) {
		return nil
	}
	return fmt.Errorf("%s does not apply to the %s schedule; it needs Options.Schedule=%s", option, s, text.List(spell(takers), "or"))
}

// settled returns o with the defaults of its schedule, and zeros for what that schedule does not use.
func (o Options) settled(info games.Info) Options {
	o.Schedule = cmp.Or(o.Schedule, RoundRobin)
	switch o.Schedule {
	case RoundRobin:
		o.Scoring, o.Repeats = "", cmp.Or(o.Repeats, info.Repeats)
	case League:
		o.Scoring, o.Repeats = "", cmp.Or(o.Repeats, defaultRounds)
		o.Seasons = cmp.Or(o.Seasons, defaultSeasons)
	case Complete, Basic, Test:
		o.Groups = cmp.Or(o.Groups, defaultGroups)
		fallthrough
	case Team:
		o.Scoring, o.Repeats = cmp.Or(o.Scoring, Standard), cmp.Or(o.Repeats, defaultBouts)
	}
	return o
}

func (o Options) arena(progress func(share float64)) arena.Options {
	return arena.Options{Seed: o.Seed, Repeats: o.Repeats, Workers: o.Workers, Progress: progress}
}
