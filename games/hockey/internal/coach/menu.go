package coach

// menuSize is the number of bytes in a word, so that all of home's lineups are weighed at once.
const menuSize = 8

// A menu lists ways to form lines, whatever the team. Each gives the line of
// every player, strongest player first. Away sends line a first.
type menu [menuSize]string

// The fast coach's menus, as TestTuneMenus left them.
var (
	homeMenu = menu{
		"acaccbbaacbbbca", "bcaaabbbbccccaa", "cbaaabacacbbcbc", "aaaacabbbbbcccc",
		"aaabbbbbaaccccc", "aaabbbbacccabcc", "bacacbbbcccaaab", "aacbcbbbbcccaaa",
	}
	awayMenu = menu{
		"ccaaabbbbbaaccc", "bbbaaaaacccbbcc", "aabbcccbaaabbcc", "bacbacbacbcabac",
		"babaaabbbaccccc", "acbbbbcccaaaabc", "cccccbaaaaabbbb", "bbbbcaaaaccccab",
	}
)

// A pattern lists the players of each line by rank, from 0 for the strongest.
type pattern [LineCount][LineSize]uint8

func (m menu) patterns() (all [menuSize]pattern) {
	for i, letters := range m {
		all[i] = Template([]byte(letters)).pattern()
	}
	return all
}

// A Template is one way to form lines, whatever the team: the line of every
// player from the strongest down, as the letter a, b or c.
type Template [TeamSize]byte

// TemplateOf returns a template that forms a lineup from its players.
func TemplateOf(lineup Lineup) (t Template) {
	rank := 0
	for skill := TopSkill; skill >= 0; skill-- {
		for l, line := range lineup {
			for _, player := range line {
				if int(player) == skill {
					t[rank] = 'a' + byte(l)
					rank++
				}
			}
		}
	}
	return t
}

// Lineup forms a team's lines.
func (t Template) Lineup(players Team) Lineup {
	p := t.pattern()
	return p.lineup(&players)
}

func (t Template) pattern() (p pattern) {
	var filled [LineCount]int
	for rank, letter := range t {
		l := letter - 'a'
		p[l][filled[l]] = uint8(rank)
		filled[l]++
	}
	return p
}

func (p *pattern) line(l int, players *Team) Line {
	r := &p[l]
	return Line{players[r[0]], players[r[1]], players[r[2]], players[r[3]], players[r[4]]}
}

func (p *pattern) lineup(players *Team) Lineup {
	return Lineup{p.line(0, players), p.line(1, players), p.line(2, players)}
}

// stairs holds a byte for each line of each lineup of a menu.
type stairs [LineCount]uint64

// menuStairs[place][n] holds, for every line of home's menu, what away's player
// in that place adds to a staircase if home's n strongest players are counted.
type menuStairs [LineSize][TeamSize + 1]stairs

func newMenuStairs(home *[menuSize]pattern) (terms menuStairs) {
	for i, p := range home {
		for l, ranks := range p {
			for count, rank := range ranks {
				for place := range terms {
					for n := rank + 1; n <= TeamSize; n++ {
						terms[place][n][l] += uint64(stair[place][count+1]-stair[place][count]) << (8 * i)
					}
				}
			}
		}
	}
	return terms
}

// against returns the staircases of all home's lines against the away players of
// the given ranks. For each rank, counted says how many of home's strongest count.
func (m *menuStairs) against(ranks *[LineSize]uint8, counted *[TeamSize]uint8) (a, b, c uint64) {
	for place, rank := range ranks {
		terms := &m[place][counted[rank]]
		a, b, c = a+terms[0], b+terms[1], c+terms[2]
	}
	return a, b, c
}
