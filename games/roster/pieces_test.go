package roster_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
)

func checkPieces[E any](t *testing.T, file *roster.File, game games.Game[E], bytes int) {
	t.Helper()
	want, wantErr := roster.Read(file, game)
	got, err := roster.Read(file.InPieces(bytes), game)
	if !reflect.DeepEqual(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
		t.Fatalf("in pieces of %d bytes: %+v, %v\nin one pass: %+v, %v", bytes, got, err, want, wantErr)
	}
}

func TestPiecesReadAsOnePassDoes(t *testing.T) {
	const header = "name,size,entry,comment"
	odd := []string{
		"", "# a note", "Total", "Thanks to all who took part this year", header, "size,name,entry,comment",
		`Bo,5,"1,2",`, `Cy,many,"$B",`, `Ada,5,"$B",again`, `"Di,5,"$A",`, `Ed,5,"$A","says ""hi"""`, `Flo,5,"$A",""`,
		"Gus,5,\"$A\",\"two\nlines\"", "Hal,5,\"$A\",\"\nIda,5,x\n\"", "Jo,5,\"$A\",\"a \"\"\nb\"", `Kit,5,"$A", "open`,
	}
	game, rng := open(t, blotto.Kind(), ""), games.Seed(1).Rand()
	for range 150 {
		lines := []string{header}
		for i := range 5 + rng.IntN(20) {
			if rng.IntN(4) == 0 {
				lines = append(lines, odd[rng.IntN(len(odd))])
			} else {
				lines = append(lines, fmt.Sprintf(`Player %d,5,"$A",`, i))
			}
		}
		options := roster.Options{Keep: roster.Keep(rng.IntN(3))}
		file, err := roster.Load("file", strings.NewReader(expand(strings.Join(lines, "\n"))), options)
		if err != nil {
			t.Fatal(err)
		}
		checkPieces(t, file, game, 40+rng.IntN(200))
	}
}
