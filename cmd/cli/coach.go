package cli

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/contender/contender/cmd/cli/internal/console"
	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/internal/parallel"
	"github.com/contender/contender/internal/text"
)

// coachCommand returns coach to a program that has a game for it.
func (a *app) coachCommand() *cobra.Command {
	var manager string
	command := &cobra.Command{
		Use:   "coach GAME",
		Short: "Play a series live, for a person or a program",
		Long: `Play one side of a series move by move. Each line of standard input is a command,
and gets one line in reply. A command that is illegal or out of turn gets
"error: …" and changes nothing. The end of input, or Ctrl-C, ends it.`,
		Args: arguments("GAME"),
	}
	var names []string
	for _, g := range a.games {
		if kind := g.describe(); kind.Protocol != "" {
			names = append(names, kind.Name)
			command.Long += fmt.Sprintf("\n\nThe commands of %s, and their replies:\n%s", kind.Name, kind.Protocol)
		}
	}
	if len(names) == 0 {
		return nil
	}
	command.Example = fmt.Sprintf("  %s\n  %[1]s --seed 1 < commands.txt", a.Command("coach", names[0]))
	command.Flags().StringVar(&manager, "manager", "", "the `NAME` of a built-in player, or any entry (default: the game's choice)")
	return a.forGames(command, names, func(g Game, _ []string) error {
		switch kind := g.describe(); {
		case kind.Protocol == "":
			return console.Misusef("%s is not played live; coach is for %s", kind.Name, text.List(names, "and"))
		case a.JSON:
			return console.Misusef("coach replies in plain lines; leave out --json")
		}
		return g.coach(a, manager)
	})
}

func (g bound[E]) coach(a *app, manager string) error {
	game, err := load.Game(a.loader, g.kind, load.ToPlay)
	if err != nil {
		return err
	}
	if game.LivePlayer == nil {
		return fmt.Errorf("%s has a Protocol, but is no games.LivePlayer", g.kind.Name)
	}
	session, err := game.LivePlayer.PlayLive(a.ctx, manager, a.seed())
	if err != nil {
		return err
	}
	a.Note("Ready, with seed %d. '%s' lists the commands.", a.seed(), a.Command("help", "coach"))
	input := bufio.NewReaderSize(a.Stdin, longestCommand+1)
	for {
		var reply string
		command, err := parallel.Await(a.ctx, func() (string, error) { return readCommand(input) })
		switch {
		case err == io.EOF:
			return nil
		case err == nil:
			if reply, err = parallel.Await(a.ctx, func() (string, error) { return session(command) }); parallel.Stopped(a.ctx, err) {
				return err
			}
		case err != errLongCommand:
			return err
		}
		if err != nil {
			reply = "error: " + err.Error()
		}
		a.Say("%s", reply)
		if a.Stdout.Flush() != nil {
			return nil // reported on exit
		}
	}
}

const longestCommand = 4000 // bytes

var errLongCommand = fmt.Errorf("the line is longer than %d bytes", longestCommand)

// readCommand returns the next line, which need not end in a newline. It skips one that overflows the buffer.
func readCommand(input *bufio.Reader) (string, error) {
	line, more, err := input.ReadLine()
	if !more {
		// Some Windows programs start their output with a byte order mark.
		return strings.TrimPrefix(string(line), "\ufeff"), err
	}
	for more {
		_, more, _ = input.ReadLine() // a failure ends this line, and is met again at the next
	}
	return "", errLongCommand
}
