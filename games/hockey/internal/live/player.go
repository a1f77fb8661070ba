// Package live plays hockey move by move, each side seeing only what the rules show it.
package live

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games/hockey/internal/coach"
)

// A Pair is how a pair of games went for one side.
type Pair struct {
	Team, Opponent coach.Team
	// Nets are its net goals in each game, given that home arranged each line as well as it could.
	Nets [2]int
}

// Net returns the side's net goals over both games.
func (p Pair) Net() int { return p.Nets[0] + p.Nets[1] }

// A Picker returns a side's team for the next pair. It is told the pair before, or nil for the first.
type Picker func(last *Pair) coach.Team

// A Game is what one side knows of a game so far. All its lines are strongest first.
type Game struct {
	Home           bool
	Team, Opponent coach.Team
	Left           []coach.Line // the side's lines that have not played, in the order formed
	Ours, Theirs   []coach.Line // the lines shown, by round
	Net            int          // the side's net goals in the finished rounds

	unseen bool // whether Saw may still be told the last answer
}

// A Coach makes one side's choices within games, for one series.
type Coach interface {
	// Form splits the team into lines.
	Form(g *Game) coach.Lineup
	// Choose returns which of two or three lines in g.Left plays next. At home, it answers the last of g.Theirs.
	Choose(g *Game) int
	// Review is told each game as it ends.
	Review(g *Game)
}

// A Player is a Picker and a Coach in one series. It refuses a move that is
// illegal or out of turn, and is then as it was.
type Player struct {
	rules *coach.Rules
	pick  Picker
	coach Coach

	pair  *Pair // nil before the first
	games int   // begun in this pair
	game  Game
}

// NewPlayer returns a player at the start of a series.
func NewPlayer(rules *coach.Rules, pick Picker, c Coach) *Player {
	return &Player{rules: rules, pick: pick, coach: c}
}

// A turn is the move that comes next, in words that finish "out of turn: ".
type turn string

const (
	toPick   turn = "a pair starts with our team"
	toBegin  turn = "the pair's first game comes next, at home or away"
	toHost   turn = "the pair's game at home comes next"
	toVisit  turn = "the pair's game away comes next"
	toAnswer turn = "we are at home, and answer away's next line"
	toSend   turn = "we are away, and send the next line"
	toSee    turn = "we are away, and have yet to see home's answer"
)

func (p *Player) turn() turn {
	g := &p.game
	switch playing := len(g.Left) > 0; {
	case playing && g.Home:
		return toAnswer
	case playing && len(g.Ours) > len(g.Theirs):
		return toSee
	case playing:
		return toSend
	case p.pair == nil || p.games == len(p.pair.Nets):
		return toPick
	case p.games == 0:
		return toBegin
	case g.Home:
		return toVisit
	}
	return toHost
}

func (p *Player) expect(allowed ...turn) error {
	if now := p.turn(); !slices.Contains(allowed, now) {
		return errors.New("out of turn: " + string(now))
	}
	return nil
}

// Team starts a pair.
func (p *Player) Team() (coach.Team, error) {
	if err := p.expect(toPick); err != nil {
		return coach.Team{}, err
	}
	p.pair, p.games, p.game = &Pair{Team: p.pick(p.pair)}, 0, Game{}
	return p.pair.Team, nil
}

// Lines starts a game against a legal team.
func (p *Player) Lines(opponent coach.Team, home bool) (coach.Lineup, error) {
	second := toVisit
	if home {
		second = toHost
	}
	if err := p.expect(toBegin, second); err != nil {
		return coach.Lineup{}, err
	}
	if p.games > 0 && opponent != p.pair.Opponent {
		return coach.Lineup{}, fmt.Errorf("a team plays both games of a pair, and the opponent's is %s", coach.Spell(p.pair.Opponent[:], " "))
	}
	p.pair.Opponent, p.game = opponent, Game{Home: home, Team: p.pair.Team, Opponent: opponent}
	p.games++
	lineup := p.coach.Form(&p.game)
	p.game.Left = slices.Clone(lineup[:])
	return lineup, nil
}

// Answer returns the line that meets away's, position by position.
func (p *Player) Answer(sent coach.Line) (coach.Line, error) {
	if err := cmp.Or(p.expect(toAnswer), p.checkUnused(sent)); err != nil {
		return coach.Line{}, err
	}
	p.game.Theirs = append(p.game.Theirs, sent.Sorted())
	answer := p.next()
	p.endRound()
	return p.rules.Arrange(answer, sent), nil
}

// Send returns away's next line.
func (p *Player) Send() (coach.Line, error) {
	if err := p.expect(toSend); err != nil {
		return coach.Line{}, err
	}
	sent := p.next()
	if g := &p.game; len(g.Left) == 0 {
		// Home has only five players left, and some simulators never show them.
		g.Theirs = append(g.Theirs, g.LastLine())
		p.endRound()
		g.unseen = true
	}
	return sent, nil
}

// Saw is told home's answer to the line just sent. After a game's last line it may be left out.
func (p *Player) Saw(answer coach.Line) error {
	g := &p.game
	if g.unseen {
		if last := g.Theirs[len(g.Theirs)-1]; answer.Sorted() != last {
			return notLeft(answer, last[:])
		}
		g.unseen = false
		return nil
	}
	if err := cmp.Or(p.expect(toSee), p.checkUnused(answer)); err != nil {
		return err
	}
	g.Theirs = append(g.Theirs, answer.Sorted())
	p.endRound()
	return nil
}

// LastLine returns the opponent's third line, once two have been shown.
func (g *Game) LastLine() coach.Line {
	left, _ := g.Opponent.Without(g.Theirs[:2]...)
	return coach.Line(left)
}

func (p *Player) checkUnused(theirs coach.Line) error {
	g := &p.game
	if _, ok := g.Opponent.Without(append(slices.Clone(g.Theirs), theirs)...); !ok {
		left, _ := g.Opponent.Without(g.Theirs...)
		return notLeft(theirs, left)
	}
	return nil
}

func notLeft(theirs coach.Line, left []uint8) error {
	return fmt.Errorf("the opponent cannot form %v from the players it has left: %s", theirs, coach.Spell(left, " "))
}

// next plays the line that the coach chooses.
func (p *Player) next() coach.Line {
	g, choice := &p.game, 0
	if len(g.Left) > 1 {
		choice = p.coach.Choose(g)
	}
	line := g.Left[choice]
	g.Ours, g.Left = append(g.Ours, line), slices.Delete(g.Left, choice, choice+1)
	return line
}

func (p *Player) endRound() {
	g := &p.game
	if ours, theirs := g.Ours[len(g.Ours)-1], g.Theirs[len(g.Ours)-1]; g.Home {
		g.Net += p.rules.LookUpRound(ours, theirs).Net()
	} else {
		g.Net -= p.rules.LookUpRound(theirs, ours).Net()
	}
	if len(g.Left) == 0 {
		p.pair.Nets[p.games-1] = g.Net
		p.coach.Review(g)
	}
}
