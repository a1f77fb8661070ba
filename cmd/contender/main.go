// Contender evolves strong entries for strategy tournaments, and runs the
// tournaments. Run "contender help" for its commands.
package main

import (
	"github.com/contender/contender/cmd/cli"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/games/throws"
	"github.com/contender/contender/internal/heap"
)

func main() {
	heap.Own()
	cli.Main("contender",
		cli.Bind(blotto.Kind()),
		cli.Bind(sunburn.Kind()),
		cli.Bind(hockey.Kind()),
		cli.Bind(throws.Kind()),
	)
}
