package tournament

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/internal/arena"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// mostListed is the matches of a meeting that are told one by one. The totals count them all.
const mostListed = 1000

// A Meeting is all that two entrants played one on one, from the first one's side.
type Meeting struct {
	Names   [2]string `json:"names"`
	Entries [2]string `json:"entries"`
	Record
	// Scores are what the meeting added to their scores: in Complete, Basic and
	// Test to the solo scores, and in a league to the scores of their battles.
	Scores [2]float64 `json:"scores"`
	// Matches are in the order played. Where there is no luck, one stands for all.
	Matches []Match  `json:"matches"`
	Notes   []string `json:"notes,omitempty"`
}

// A Match is one match of a [Meeting], from the same side.
type Match struct {
	Division Division `json:"division,omitempty"`
	Season   int      `json:"season,omitempty"`
	Number   int      `json:"number"` // from 1, within its battle in a league
	Record
	// Points is nil if the game has none.
	Points *[2]float64 `json:"points,omitempty"`
	// Seats are the names of the sides that the trace calls A and B.
	Seats [2]string       `json:"seats"`
	Trace []games.Section `json:"trace,omitempty"`
}

// Replay plays again the meeting of a and b that counts in [Run] with the same
// arguments: in the staged schedules their first duels, and in a league all
// their one-on-one battles. If the game is a [games.Tracer], up to traces
// matches are explained.
//
// A and b are names, or else places, the nth row of the standings being place
// n, or else entries. Places and leagues need the whole tournament to be played.
func Replay[E any](ctx context.Context, game games.Game[E], field *roster.Roster[E], opts Options, a, b string, traces int) (meeting *Meeting, err error) {
	defer parallel.Recover(&err)
	c, err := newContest(ctx, game, field, opts)
	if err != nil {
		return nil, err
	}
	c.Odds, c.HeadToHead, c.MostPairings, c.OmitBattles = false, 0, 0, true
	if c.HideEntries {
		traces = 0
	}
	r := &replay[E]{contest: c, traces: traces}
	if c.Schedule == Team {
		return r.teams(ctx, a, b)
	}
	sides, err := r.identify(ctx, a, b, c.names(), c.findEntrant)
	if err != nil {
		return nil, err
	}
	for k, i := range sides {
		r.meeting.Names[k], r.meeting.Entries[k] = c.name(i), game.Format(c.entries[i])
	}
	switch c.Schedule {
	case RoundRobin:
		tellPair(r, scoredRoundRobin[E]{c.game, c.entries, c.game.Info.Ranking.Score}, c.game, sides)
	case League:
		err = r.battles(ctx, sides)
	default:
		err = r.duel(sides)
	}
	if err != nil {
		return nil, err
	}
	return r.finish(), nil
}

// A replay gathers a meeting.
type replay[E any] struct {
	*contest[E]
	traces  int     // still to tell
	result  *Result // once the tournament has been played
	total   games.Outcome
	meeting Meeting
}

func (r *replay[E]) play(ctx context.Context) (err error) {
	if r.result == nil {
		r.result, err = r.run(ctx)
	}
	return err
}

// identify returns the two sides that a and b stand for, by find, or by place
// for a number that is none of the names.
func (r *replay[E]) identify(ctx context.Context, a, b string, names []string, find func(word string) (int, error)) (sides [2]int, err error) {
	for k, word := range []string{a, b} {
		if place, notPlace := strconv.Atoi(word); notPlace == nil && !slices.Contains(names, word) {
			sides[k], err = r.atPlace(ctx, place)
		} else {
			sides[k], err = find(word)
		}
		if err != nil {
			return sides, err
		}
	}
	if sides[0] == sides[1] {
		return sides, fmt.Errorf("%s and %s are the same, and nobody plays themselves", text.Quote(a), text.Quote(b))
	}
	return sides, nil
}

func (r *replay[E]) atPlace(ctx context.Context, place int) (int, error) {
	if err := r.play(ctx); err != nil {
		return 0, err
	}
	standings := r.result.Standings
	switch {
	case standings[0].Division != standings[len(standings)-1].Division:
		return 0, fmt.Errorf("each division has its own place %d; give a name instead", place)
	case place < 1 || place > len(standings):
		return 0, fmt.Errorf("there is no place %d; places run from 1 to %d", place, len(standings))
	}
	return standings[place-1].entrant, nil
}

func (r *replay[E]) duel(sides [2]int) error {
	if r.Schedule == Test {
		subject, err := r.findSubject()
		if err != nil {
			return err
		}
		if !slices.Contains(sides[:], subject) {
			return fmt.Errorf("%s and %s did not duel: in a test only the subject, %s, does",
				text.Quote(r.name(sides[0])), text.Quote(r.name(sides[1])), text.Quote(r.name(subject)))
		}
	}
	tellPair(r, r.duels(r.entries), r.bouts(), sides)
	return nil
}

func (r *replay[E]) teams(ctx context.Context, a, b string) (*Meeting, error) {
	teams, _, err := formTeams(r.field)
	if err != nil {
		return nil, err
	}
	names := r.teamNames(teams)
	sides, err := r.identify(ctx, a, b, names, func(word string) (int, error) {
		i, err := findName("team", word, names)
		return i % len(teams), err
	})
	if err != nil {
		return nil, err
	}
	bouts := r.teamRoundRobin(teams)
	for k, t := range sides {
		r.meeting.Names[k], r.meeting.Entries[k] = teams[t].name, bouts.game.Format(bouts.entries[t])
	}
	tellPair(r, bouts, bouts.game, sides)
	return r.finish(), nil
}

func (r *replay[E]) battles(ctx context.Context, sides [2]int) error {
	r.followed, r.result = sides[0], nil // a league that was played to find a place kept no battles
	if err := r.play(ctx); err != nil {
		return err
	}
	names := r.meeting.Names
	var enemies []string
	for _, battle := range r.result.Battles {
		seats, enemy, scores := sides, battle.B, [2]float64{battle.ScoreA, battle.ScoreB}
		flipped := battle.B == names[0]
		if flipped {
			seats, enemy, scores = swap(seats), battle.A, swap(scores)
		}
		if enemy != names[1] {
			enemies = append(enemies, enemy)
			continue
		}
		r.meeting.Scores[0] += scores[0]
		r.meeting.Scores[1] += scores[1]
		tell(r, r.game, [2]E(pick(r.entries, seats[:])), battle.seed, flipped, Match{Division: battle.Division, Season: battle.Season})
	}
	if r.total.Matches() > 0 {
		return nil
	}
	err := fmt.Errorf("%s and %s were never paired in this league", text.Quote(names[0]), text.Quote(names[1]))
	if len(enemies) > 0 {
		err = fmt.Errorf("%w; %s did meet %s", err, text.Quote(names[0]), text.Quote(enemies[0]))
	}
	return err
}

// tellPair tells a round robin's meeting, whose matches are of the given game.
func tellPair[E, Side any](r *replay[E], played scoredRoundRobin[Side], game *games.Capabilities[Side], sides [2]int) {
	r.meeting.Scores[0], r.meeting.Scores[1] = played.scores(played.meet(sides[0], sides[1], r.Options))
	i, j := min(sides[0], sides[1]), max(sides[0], sides[1])
	tell(r, game, [2]Side{played.entries[i], played.entries[j]}, arena.PairSeed(r.Seed, i, j), i != sides[0], Match{})
}

// tell adds the matches between two seats to the meeting, each labelled like
// match. If flipped, the meeting's first side has the second seat.
func tell[E, Side any](r *replay[E], game *games.Capabilities[Side], seats [2]Side, seed games.Seed, flipped bool, match Match) {
	turn := func(o games.Outcome) games.Outcome { return o }
	match.Seats = r.meeting.Names
	if flipped {
		turn, match.Seats = games.Outcome.Flip, swap(match.Seats)
	}
	r.total.Add(turn(game.Meet(seats[0], seats[1], seed, r.Repeats)))

	count := min(r.Repeats, mostListed-len(r.meeting.Matches))
	why := fmt.Sprintf("Only the first %d matches are listed.", mostListed)
	if game.Remembers(seats[:]...) {
		count, why = min(count, 1), "Later matches depend on the earlier ones, so only the first is told by itself."
	} else if game.Certain(seats[:]...) {
		count, why = min(count, 1), "There is no luck between these two, so one match stands for all."
	}
	if count < r.Repeats && !slices.Contains(r.meeting.Notes, why) {
		r.meeting.Notes = append(r.meeting.Notes, why)
	}
	for n := range count {
		outcome := turn(game.Play(seats[0], seats[1], seed.Key(n)))
		match.Number, match.Record, match.Trace = n+1, recordOf(outcome), nil
		if r.hasPoints() || r.Schedule == Team {
			match.Points = roundedPoints(outcome)
		}
		if game.Tracer != nil && r.traces > 0 {
			match.Trace = game.Tracer.Trace(seats[0], seats[1], seed.Key(n))
			r.traces--
		}
		r.meeting.Matches = append(r.meeting.Matches, match)
	}
}

func (r *replay[E]) finish() *Meeting {
	if r.meeting.Record = recordOf(r.total); r.HideEntries {
		r.meeting.Entries = [2]string{}
	}
	return &r.meeting
}

func swap[T any](pair [2]T) [2]T { return [2]T{pair[1], pair[0]} }
