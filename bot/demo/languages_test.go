package demo

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"clonedrive/bot/internal/localdiscord"
	"clonedrive/bot/internal/tour"
	"clonedrive/bot/words"
)

func (b *browser) speak(locale words.Locale) {
	b.t.Helper()
	eval[bool](b, `(locale) => { const menu = document.querySelector("#language"); menu.value = locale; return menu.dispatchEvent(new Event("change")); }`, locale)
	b.until(`(locale) => document.querySelector("#messages").lang === locale`, locale)
}

func TestPageSwitchesItsLanguage(t *testing.T) {
	b, _ := visit(t)
	german := words.Builtin().For("de")
	b.speak("de")
	b.press(".button", german.Say("post.play"))
	b.has(".button", german.Say("board.more"))
	b.keys("/lad")
	b.has("#suggestions", german.Say("command.ladder.about"))
}

// TestPicturesOfLanguages saves every screen at a phone's width, many to a sheet. It fails for a label that is cut off.
func TestPicturesOfLanguages(t *testing.T) {
	for _, l := range words.Builtin().All() {
		t.Run(string(l.Locale), func(t *testing.T) {
			c, d := photograph(t)
			c.resize(390, 1400)
			c.speak(l.Locale)
			c.playAs("Admin")
			s := sheets{camera: c, name: string(l.Locale)}
			must := func(err error) {
				if err != nil {
					t.Fatal(err)
				}
			}
			(&tour.Tour{T: t, Discord: d.discord, Daily: d.daily, Sandbox: d.daily, Guide: d.admin, Friend: d.cast[1], Champion: d.guild.Roles()[3], Name: "Aurora", Now: d.clock.now,
				NextDay: d.turnDay, Evening: func() { must(d.lastHour(t.Context())) }, Seen: func(r localdiscord.Reply) {
					if r.ID != 0 && r.Channel == d.daily.ID {
						s.add(r.Message)
					}
				}}).Run()
			s.save()
		})
	}
}

// sheets lays pictures of messages out in columns.
type sheets struct {
	camera
	name  string
	sheet *image.RGBA
	at    image.Point
	saved int
}

func (s *sheets) add(m localdiscord.Message) {
	const columns, width, height = 4, 390, 1400
	selector := fmt.Sprintf(`article[data-id="%v"]`, m.ID)
	s.until(`(selector) => new Promise((done) => setTimeout(() => done(!!document.querySelector(selector)), 120))`, selector)
	s.picturesLoad()
	if cut := eval[string](s.browser, `(selector) => { const m = document.querySelector(selector); m.scrollIntoView();
		return [...m.querySelectorAll(".button, .button *, .select, .select *")].filter((n) => n.scrollWidth > n.clientWidth + 1 && n.clientWidth).map((n) => n.innerText).join(); }`, selector); cut != "" {
		s.t.Errorf("cut off: %s", cut)
	}
	box := eval[[2]float64](s.browser, `(selector) => { const box = document.querySelector(selector).getBoundingClientRect(); return [box.top, box.bottom]; }`, selector)
	data, err := chromedp.Run(s.ctx, chromedp.CaptureScreenshot())
	if err != nil {
		s.t.Fatal(err)
	}
	page, _ := png.Decode(bytes.NewReader(data))
	tall := int(box[1] - box[0])
	if s.at.Y+tall > height {
		s.at = image.Pt(s.at.X+width, 0)
		if s.at.X == columns*width {
			s.save()
		}
	}
	if s.sheet == nil {
		s.sheet, s.at = image.NewRGBA(image.Rect(0, 0, columns*width, height)), image.Point{}
	}
	draw.Draw(s.sheet, image.Rect(0, 0, width, tall).Add(s.at), page, image.Pt(0, int(box[0])), draw.Src)
	s.at.Y += tall
}

func (s *sheets) save() {
	var data bytes.Buffer
	s.saved++
	if err := errors.Join(png.Encode(&data, s.sheet), os.WriteFile(filepath.Join(s.dir, fmt.Sprintf("%s-%02d.png", s.name, s.saved)), data.Bytes(), 0o644)); err != nil {
		s.t.Fatal(err)
	}
	s.sheet = nil
}
