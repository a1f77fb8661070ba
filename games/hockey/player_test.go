package hockey

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/gametest"
	"github.com/contender/contender/games/hockey/internal/coach"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/games/hockey/internal/sparring"
	"github.com/contender/contender/internal/stats"
)

func netPerPair(t *testing.T, a, b string, seed games.Seed, pairs int) float64 {
	return games.ByNetPoints.Edge(standard.PlaySeries(entry(t, a), entry(t, b), seed, pairs)) / float64(pairs)
}

func TestAdaptiveBeatsEveryHabit(t *testing.T) {
	const pairs = 30
	for _, partner := range sparring.Partners {
		if partner.Solves {
			continue
		}
		if net := netPerPair(t, adaptiveName, partner.Name, 1, pairs); net < 1.5 {
			t.Errorf("it nets %v goals per pair against %s", net, partner.Name)
		}
	}
}

func TestPlayersWithCoachesKeepTheContract(t *testing.T) {
	for _, rules := range []Rules{variants[2], variants[3]} {
		g := mustOpen(rules)
		learner, _ := g.Parse(adaptiveName)
		gametest.Test(t, games.Game[Entry](g), learner)
		for _, name := range g.Players() {
			other, _ := g.Parse(name)
			if first, again := g.PlaySeries(learner, other, 1, 6), g.PlaySeries(learner, other, 1, 6); first != again || first.Matches() != 6 {
				t.Errorf("against %s, one seed gives %+v and then %+v", name, first, again)
			}
		}
	}
}

// Move by move, the plans must come to what they do as an expectation.
func TestRefereeAgreesWithTheOdds(t *testing.T) {
	a, b := entry(t, "10 10 10 10 10 9 9 9 4 4 1 1 1 1 1"), entry(t, "11 9 8 8 7 7 6 6 6 5 5 4 4 2 2")
	for _, plans := range []coach.Coach{standard.plays, standard.expects} {
		playerA, playerB := standard.player(t.Context(), a, plans, 1), standard.player(t.Context(), b, plans, 2)
		var nets stats.Sample
		for range 2000 {
			nets.Add(games.ByNetPoints.Edge(live.Outcome(live.PlayPair(playerA, playerB, true))))
		}
		if want := games.ByNetPoints.Edge(coach.PlayPair(plans, a.team, b.team)); math.Abs(nets.Mean()-want) > 2*nets.Margin()+1e-9 {
			t.Errorf("the %s nets %v ± %v, want %v", plans.Name(), nets.Mean(), nets.Margin(), want)
		}
	}
}

// converse plays some pairs against random teams and lines, and returns the
// replies. Before each command it calls meddle, and it always forms the same teams.
func converse(t *testing.T, session games.Session, pairs int, meddle func(next string)) (replies []string) {
	ask := func(word string, skills ...uint8) string {
		meddle(word)
		reply, err := session(word + " " + coach.Spell(skills, " "))
		if err != nil {
			t.Fatalf("%s %v: %v", word, skills, err)
		}
		replies = append(replies, reply)
		return reply
	}
	rng := games.Seed(1).Rand()
	for range pairs {
		ours, theirs := entry(t, ask("team")).team, standard.Random(&rng).team
		for _, seat := range []string{"away", "home"} {
			rng.Shuffle(teamSize, func(i, j int) { theirs[i], theirs[j] = theirs[j], theirs[i] })
			formed, played := ask(seat, theirs[:]...), ""
			for l := range slices.Chunk(theirs[:], lineSize) {
				if seat == "home" {
					played += " " + ask("answer", l...)
				} else {
					played += " " + ask("send")
					ask("saw", l...)
				}
			}
			if entry(t, formed).team != ours || entry(t, played).team != ours {
				t.Fatalf("%v formed %s and played%s", ours, formed, played)
			}
		}
	}
	return replies
}

func startSession(t testing.TB) games.Session {
	session, err := standard.PlayLive(t.Context(), "", 1)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func TestRefusedCommandsChangeNothing(t *testing.T) {
	session := startSession(t)
	meddled := converse(t, session, 8, func(next string) {
		wrong := []string{"", "home 1", "answer 12 1 1 1 1", "saw 1 2 3 4", "series 2"}
		for _, word := range []string{"team", "send"} {
			if word != next {
				wrong = append(wrong, word)
			}
		}
		for _, command := range wrong {
			if reply, err := session(command); err == nil {
				t.Fatalf("before %s, %q gets %q", next, command, reply)
			}
		}
	})
	if plain := converse(t, startSession(t), 8, func(string) {}); !slices.Equal(meddled, plain) {
		t.Errorf("the replies are\n%q\nand without the refused commands\n%q", meddled, plain)
	}
}

func TestSeriesForgetsEverything(t *testing.T) {
	second := func(pairsBefore int) []string {
		session := startSession(t)
		converse(t, session, pairsBefore, func(string) {})
		if _, err := session("series"); err != nil {
			t.Fatal(err)
		}
		return converse(t, session, 5, func(string) {})
	}
	if short, long := second(1), second(6); !slices.Equal(short, long) {
		t.Errorf("after one pair the next series is\n%q\nand after six\n%q", short, long)
	}
}

func FuzzSession(f *testing.F) {
	f.Add("team\nhome " + sevenFour + "\nanswer 7 7 4 4 4\nanswer 7 7 7 7 7\nanswer 7 7 7 4 4\naway " + sevenFour + "\nsend\nsaw 4 4 4 4 4\nseries")
	f.Fuzz(func(t *testing.T, commands string) {
		session := startSession(t)
		for command := range strings.Lines(commands) {
			if reply, err := session(command); err == nil && reply == "" || err != nil && strings.Contains(err.Error(), "\n") {
				t.Errorf("%q gets %q, %v", command, reply, err)
			}
		}
	})
}

func TestSolvingForAMixCanBeStopped(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	if _, err := NewPlayer(ctx, variants[1], "", 1); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}

// BenchmarkAdaptivePair times a pair against a simple opponent, and against one whose teams are slow to solve.
func BenchmarkAdaptivePair(b *testing.B) {
	for _, opponent := range []string{"spar-counter", "11 11 10 9 8 7 6 6 5 5 4 3 2 2 1"} {
		b.Run(opponent, func(b *testing.B) {
			for b.Loop() {
				g := mustOpen(DefaultRules())
				g.PlaySeries(entry(b, adaptiveName), entry(b, opponent), 1, g.rules.Pairs)
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*standard.rules.Pairs), "ms/pair")
		})
	}
}
