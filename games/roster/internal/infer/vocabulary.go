package infer

import (
	"slices"
	"strings"

	"github.com/contender/contender/games/roster/internal/celltext"
)

// A role is what a heading says that its column holds.
type role int

const (
	unknownRole role = iota
	commentRole      // free text, and details that must not be taken for a name
	emailRole
	timeRole
	idRole       // of a row
	personIDRole // tells people apart
	givenNameRole
	familyNameRole
	nameRole
	totalRole
	lastPartRole // the number that ends an entry, in a column of its own
	entryRole
	personRole // a name, by a word that could also head an entry or an id
	teamRole
	sizeRole
	linesRole
	divisionRole
	resultRole
	roleCount
)

// vocabulary lists each role's headings in any game, without their spaces. A longer
// heading takes the first role, in this order, that has one of its words among the telling ones.
var vocabulary = [...]struct{ telling, whole string }{
	commentRole: {
		"why comment comments note notes remark remarks reason reasoning rationale explanation explain describe description feedback " +
			"phone telephone mobile kommentar bemerkung commentaire comentario comentarios",
		"address password ip ipaddress status command rules game seed schedule scoring 備考 备注 комментарий"},
	emailRole: {"email mail courriel correo", "emailaddress メール メールアドレス 邮箱 почта"},
	timeRole: {
		"timestamp zeitstempel horodateur time date datetime datum fecha",
		"when sent submitted received created updated submittedat createdat updatedat submittedon marcatemporal タイムスタンプ 日時 时间 дата"},
	idRole:         {"id", "no nr num number ref reference ticket index row entryno entrynumber 番号 编号"},
	personIDRole:   {"", "sid uid netid login 学籍番号 学号 學號 학번"},
	givenNameRole:  {"", "firstname givenname forename vorname prénom"},
	familyNameRole: {"surname", "lastname familyname nachname apellido apellidos"},
	nameRole:       {"name nickname called heißt heisst appelles llamas", "shouldwecallyou shouldicallyou fullname names nom nombre nome naam navn namn nimi imię jméno 名前 氏名 姓名 名字 이름 имя"},
	totalRole:      {"total sum checksum summe gesamt somme suma totale totaal", "check 合計 合计 итого сумма"},
	entryRole: {
		"entry strategy allocation distribution genome design submission answer",
		"entries plan strategie stratégie estrategia estratégia strategia strategi aufstellung стратегия 戦略 策略 전략"},
	personRole: {
		"player entrant participant author contestant competitor student username",
		"who whoareyou pupil user person handle alias owner bot robot label submittedby spieler teilnehmer joueur jugador giocatore jogador speler spelare pelaaja gracz wer игрок"},
	teamRole:     {"", "team teamname équipe equipo"},
	sizeRole:     {"", "size codesize bytes sizebytes sizeinbytes"},
	linesRole:    {"", "lines loc linescode linecount codelines"},
	divisionRole: {"", "division"},
	resultRole: {"", "place rank position wins ties draws losses score points fitness weight rating battles played promoted " +
		"solo group groups wcsolo wcgroup final for against expected generation"},
}

var wholeHeadings, tellingWords = func() (whole, telling map[string]role) {
	whole, telling = map[string]role{}, map[string]role{}
	for r, list := range vocabulary {
		for _, word := range strings.Fields(list.telling) {
			whole[word], telling[word] = role(r), role(r)
		}
		for _, word := range strings.Fields(list.whole) {
			whole[word] = role(r)
		}
	}
	return whole, telling
}()

var (
	aside    = celltext.Pattern(`\([^)]*\)`)
	personID = celltext.Pattern(`^(student|pupil|user|player|entrant|participant|member|candidate|employee|roll|matri\pL+|school|university)(id|no|nr|num|number|nummer|idnumber|code)$`)
)

// classify returns a heading's role, and whether the whole heading says so rather than one word of it.
func (g *Game) classify(heading string) (r role, exact bool) {
	if heading == "#" || heading == "№" {
		return idRole, true
	}
	if heading == "" || len(heading) > 500 || celltext.IsDigits(heading) || celltext.HasAddress(heading) {
		return unknownRole, false
	}
	if strings.Contains(heading, "(") {
		heading = aside().ReplaceAllString(heading, " ")
	}
	list := slices.DeleteFunc(celltext.Words(heading), func(word string) bool {
		return celltext.Among(word, "your the what is s please enter of my")
	})
	whole := strings.Join(list, "")
	if strings.HasSuffix(heading, "#") {
		whole += "no"
	}
	if r := g.roleOf(whole, wholeHeadings); r != unknownRole {
		return r, true
	} else if personID().MatchString(whole) {
		return personIDRole, true
	}
	for _, word := range list {
		if told := g.roleOf(word, tellingWords); told != unknownRole && (r == unknownRole || told < r) {
			r = told
		}
	}
	return r, false
}

// roleOf looks a word up among the game's own, and then the common ones.
func (g *Game) roleOf(word string, common map[string]role) role {
	switch {
	case slices.Contains(g.Headings.Entry, word):
		return entryRole
	case slices.Contains(g.Headings.LastPart, word):
		return lastPartRole
	case slices.Contains(g.Headings.Entrant, word):
		return personRole
	}
	return common[word]
}

// isColumnWord reports whether a text is the game's word for one number of an entry.
func (g *Game) isColumnWord(text string) bool {
	return slices.Contains(g.Headings.Column, celltext.Squash(text))
}
