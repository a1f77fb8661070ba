package cli

import (
	"bufio"
	"context"
	"io"
	"strings"
	"testing"

	"github.com/contender/contender/games/hockey"
)

func TestCoachRepliesAtOnceAndStopsWhileItWaits(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	stdin, commands := io.Pipe()
	replies, stdout := io.Pipe()
	defer commands.Close()
	status := make(chan int)
	go func() {
		status <- newApp(ctx, "contender", []Game{Bind(hockey.Kind())}, stdin, stdout, io.Discard).run([]string{"coach", "hockey"})
	}()
	lines := bufio.NewScanner(replies)
	for _, c := range []struct{ command, want string }{
		{"\ufeffseries\r", "ok"},
		{strings.Repeat("team ", longestCommand), "error: the line is longer"},
		{"\x1b[2J\xff", `error: unknown command "\x1b[2J`},
		{"send", "error: out of turn: a pair starts with our team"},
	} {
		if _, err := io.WriteString(commands, c.command+"\n"); err != nil || !lines.Scan() || !strings.HasPrefix(lines.Text(), c.want) {
			t.Errorf("%.20q gets %q, %v; want %q", c.command, lines.Text(), err, c.want)
		}
	}
	interrupt()
	if got := <-status; got != exitInterrupt {
		t.Errorf("the status is %d", got)
	}
}
