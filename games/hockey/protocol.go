package hockey

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// protocol is the help for the commands that a session takes.
const protocol = `  series     ok; a new opponent, so all is forgotten
  team       our 15 skills, for the next pair of games
  home S…    given the opponent's 15 skills, our three lines at home, with / between them
  away S…    the same, away
  answer L…  at home, given the line that away sent: our line, in position order
  send       away: our next line
  saw L…     ok; away, after each send: the five that home answered with, in any order

Numbers are separated by spaces. The default manager is adaptive, which learns its opponent.`

var commands = []string{"series", "team", "home", "away", "answer", "send", "saw"}

// PlayLive implements games.LivePlayer.
func (g *game) PlayLive(ctx context.Context, manager string, seed games.Seed) (games.Session, error) {
	player, err := g.newPlayer(ctx, manager, seed.Key(0))
	if err != nil {
		return nil, err
	}
	series, begun := 0, false
	return func(command string) (string, error) {
		word, skills, err := parseCommand(command)
		if err != nil {
			return "", err
		}
		if word != "series" {
			reply, err := player.obey(word, skills)
			begun = begun || err == nil
			return reply, err
		}
		// Each series has luck of its own, and one that has not begun is as good as new.
		if begun {
			next, err := g.newPlayer(ctx, manager, seed.Key(series+1))
			if err != nil {
				return "", err
			}
			player, series, begun = next, series+1, false
		}
		return "ok", nil
	}, nil
}

func parseCommand(command string) (word string, skills []int, err error) {
	words := strings.Fields(command)
	if len(words) == 0 {
		return "", nil, errors.New("no command; give " + text.List(commands, "or"))
	}
	if word = strings.ToLower(words[0]); !slices.Contains(commands, word) {
		return "", nil, text.Unknown("command", words[0], commands)
	}
	if len(words) > 1 && (word == "series" || word == "team" || word == "send") {
		return "", nil, errors.New(word + " takes nothing after it")
	}
	for _, number := range words[1:] {
		skill, err := strconv.Atoi(number)
		if err != nil {
			return "", nil, fmt.Errorf("%s is not a skill; give whole numbers with spaces between them", text.Quote(number))
		}
		skills = append(skills, skill)
	}
	return word, skills, nil
}

func (p *Player) obey(word string, skills []int) (reply string, err error) {
	switch word {
	case "team":
		skills, err = p.Team()
	case "answer":
		skills, err = p.Answer(skills)
	case "send":
		skills, err = p.Send()
	case "saw":
		return "ok", p.Saw(skills)
	default:
		lines, err := p.Lines(skills, word == "home")
		var spelled []string
		for _, l := range lines {
			spelled = append(spelled, spell(l))
		}
		return strings.Join(spelled, " / "), err
	}
	return spell(skills), err
}
