package hockey

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/hockey/internal/live"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// A Player plays one series move by move, against an opponent that is not in this program.
//
// Each pair is a call to Team and then two games, one at home and one away, in
// either order. A game is a call to Lines and then three rounds: Answer at home,
// and Send then Saw away. A call that is illegal or out of turn returns an error
// and changes nothing. Do not share a Player between goroutines.
type Player struct {
	game *game
	side *live.Player
}

// NewPlayer starts a series for a manager, a mix or a fixed team, in the game's
// notation. With "" it is the adaptive manager. Under other rules than the
// default, that first takes some seconds to solve for a mix, which ctx can end.
func NewPlayer(ctx context.Context, rules Rules, manager string, seed games.Seed) (*Player, error) {
	g, err := newGame(rules)
	if err != nil {
		return nil, err
	}
	return g.newPlayer(ctx, manager, seed)
}

func (g *game) newPlayer(ctx context.Context, manager string, seed games.Seed) (_ *Player, err error) {
	defer parallel.Recover(&err)
	entry, err := g.Parse(cmp.Or(manager, adaptiveName))
	if err != nil {
		return nil, fmt.Errorf("%s is not a legal entry: %w", text.Quote(manager), err)
	}
	side := g.player(ctx, entry, g.expects, seed)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	return &Player{g, side}, nil
}

// Team returns our 15 skills for the next pair, strongest first.
func (p *Player) Team() (skills []int, err error) {
	defer parallel.Recover(&err)
	t, err := p.side.Team()
	return whole(t[:], err)
}

// Lines returns our three lines for a game against the opponent's 15 skills.
func (p *Player) Lines(opponent []int, home bool) (lines [][]int, err error) {
	defer parallel.Recover(&err)
	t, err := p.game.teamOf(opponent)
	if err != nil {
		return nil, fmt.Errorf("the opponent's team: %w", err)
	}
	lineup, err := p.side.Lines(t, home)
	if err != nil {
		return nil, err
	}
	for _, l := range lineup {
		skills, _ := whole(l[:], nil)
		lines = append(lines, skills)
	}
	return lines, nil
}

// Answer returns the line that meets the one that away sent, position by position.
func (p *Player) Answer(sent []int) (skills []int, err error) {
	defer parallel.Recover(&err)
	l, err := p.game.lineOf(sent)
	if err == nil {
		l, err = p.side.Answer(l)
	}
	return whole(l[:], err)
}

// Send returns our next line, away. Lines need not be sent in the order in which they were formed.
func (p *Player) Send() (skills []int, err error) {
	defer parallel.Recover(&err)
	l, err := p.side.Send()
	return whole(l[:], err)
}

// Saw takes the five that home answered with, in any order. After a game's last line it may be left out.
func (p *Player) Saw(answer []int) (err error) {
	defer parallel.Recover(&err)
	l, err := p.game.lineOf(answer)
	if err != nil {
		return err
	}
	return p.side.Saw(l)
}

func whole(players []uint8, err error) (skills []int, _ error) {
	if err != nil {
		return nil, err
	}
	for _, skill := range players {
		skills = append(skills, int(skill))
	}
	return skills, nil
}

func (g *game) teamOf(skills []int) (team, error) { return g.parseTeam(spell(skills)) }

func (g *game) lineOf(skills []int) (l line, err error) {
	if len(skills) != lineSize {
		return l, fmt.Errorf("a line has %d skills, not %d", lineSize, len(skills))
	}
	for i, skill := range skills {
		if l[i], err = g.parseSkill(strconv.Itoa(skill)); err != nil {
			return l, err
		}
	}
	return l, nil
}

func spell(skills []int) string { return strings.Trim(fmt.Sprint(skills), "[]") }
