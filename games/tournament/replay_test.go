package tournament

import (
	"reflect"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/toy"
)

func (r *Record) add(other Record) {
	r.Wins, r.Ties, r.Losses = r.Wins+other.Wins, r.Ties+other.Ties, r.Losses+other.Losses
}

func TestReplaysAddUpToTheStandings(t *testing.T) {
	game, ships := fleet(t, 8)
	field := fieldOf(ships...)
	for _, opts := range everySchedule {
		opts.Seed = 11
		standings := mustRun(t, game, field, opts).Standings
		for _, s := range standings {
			var total, byMatch Record
			score := 0.0
			for _, enemy := range standings {
				meeting, err := Replay(t.Context(), game, field, opts, s.Name, enemy.Name, 0)
				if err != nil {
					continue // they did not meet, or the totals below will tell
				}
				total.add(meeting.Record)
				score += meeting.Scores[0]
				for _, match := range meeting.Matches {
					byMatch.add(match.Record)
				}
			}
			if total != s.Record || byMatch != s.Record {
				t.Errorf("%s: %s's replays make %v, and match by match %v, want %v", opts.Schedule, s.Name, total, byMatch, s.Record)
			}
			want, known := map[Schedule]float64{RoundRobin: s.Score, Team: s.Score, League: 2*s.Wins + s.Ties}[opts.Schedule]
			if s.Stages != nil {
				want, known = float64(s.Stages.Solo), true
			}
			if known && score != want {
				t.Errorf("%s: %s's replays score %v, want %v", opts.Schedule, s.Name, score, want)
			}
		}
	}
}

func TestTracesAreTheSameFromEitherSide(t *testing.T) {
	game, ships := fleet(t, 4)
	replay := func(a, b string) *Meeting {
		meeting, err := Replay(t.Context(), game, fieldOf(ships...), Options{Seed: 2}, a, b, 2)
		if err != nil {
			t.Fatal(err)
		}
		return meeting
	}
	forth, back := replay("b", "d"), replay("d", "b")
	for k, match := range forth.Matches {
		other := back.Matches[k]
		if match.Seats != [2]string{"b", "d"} || other.Seats != match.Seats || match.Wins != other.Losses {
			t.Errorf("match %d is %+v, and from the other side %+v", k+1, match, other)
		}
		if (match.Trace != nil) != (k < 2) || !reflect.DeepEqual(match.Trace, other.Trace) {
			t.Errorf("match %d has the traces %v and %v", k+1, match.Trace, other.Trace)
		}
	}
}

// grudge is a game in which a series goes otherwise than its matches would alone.
type grudge struct{ toy.Game }

func (g grudge) PlaySeries(a, b int, seed games.Seed, repeats int) games.Outcome {
	total := g.Play(a, b, seed.Key(0))
	total.Ties += float64(repeats - 1)
	return total
}

func TestOnlyMatchesThatWerePlayedAreListed(t *testing.T) {
	for _, c := range []struct {
		game            games.Game[int]
		repeats, listed int
		ties            float64
	}{{higher, 5, 1, 0}, {grudge{toy.Dice(10)}, 5, 1, 4}, {toy.Dice(10), 1500, 1000, 0}} {
		meeting, err := Replay(t.Context(), c.game, fieldOf(1, 2), Options{Repeats: c.repeats}, "a", "b", 0)
		if err != nil {
			t.Fatal(err)
		}
		if len(meeting.Matches) != c.listed || len(meeting.Notes) != 1 || meeting.Ties != c.ties || meeting.Wins+meeting.Ties+meeting.Losses != float64(c.repeats) {
			t.Errorf("%T: %v, %d listed, notes %q", c.game, meeting.Record, len(meeting.Matches), meeting.Notes)
		}
	}
}

func TestNamingTheSides(t *testing.T) {
	field := fieldOf(10, 30, 20, 40)
	field.Entrants[0].Name, field.Entrants[2].Name = "Marathon", "2"
	replay := func(opts Options, a, b string) (*Meeting, error) {
		return Replay(t.Context(), higher, field, opts, a, b, 0)
	}
	for _, c := range []struct {
		schedule Schedule
		words    [2]string
		want     [2]string
	}{
		{RoundRobin, [2]string{"marathon", "1"}, [2]string{"Marathon", "d"}},
		{RoundRobin, [2]string{"2", "4"}, [2]string{"2", "Marathon"}}, // a name comes before a place
		{Team, [2]string{"b", "2 & d"}, [2]string{"Marathon & b", "2 & d"}},
	} {
		if meeting, err := replay(Options{Schedule: c.schedule}, c.words[0], c.words[1]); err != nil || meeting.Names != c.want {
			t.Errorf("%q gave %+v, error %v", c.words, meeting, err)
		}
	}
	for want, words := range map[string][2]string{
		`did you mean "Marathon"?`: {"Marathn", "b"},
		"places run from 1 to 4":   {"b", "5"},
		"nobody plays themselves":  {"d", "1"},
	} {
		_, err := replay(Options{}, words[0], words[1])
		wantError(t, err, want)
	}
	_, err := replay(Options{Schedule: Test, Subject: "d"}, "b", "Marathon")
	wantError(t, err, "only the subject")
}
