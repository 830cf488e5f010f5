package words

import (
	"github.com/go-playground/locales"
	"github.com/go-playground/locales/bg"
	"github.com/go-playground/locales/cs"
	"github.com/go-playground/locales/da"
	"github.com/go-playground/locales/de"
	"github.com/go-playground/locales/el"
	"github.com/go-playground/locales/en_GB"
	"github.com/go-playground/locales/es"
	"github.com/go-playground/locales/es_419"
	"github.com/go-playground/locales/fi"
	"github.com/go-playground/locales/fr"
	"github.com/go-playground/locales/hi"
	"github.com/go-playground/locales/hr"
	"github.com/go-playground/locales/hu"
	"github.com/go-playground/locales/id"
	"github.com/go-playground/locales/it"
	"github.com/go-playground/locales/ja"
	"github.com/go-playground/locales/ko"
	"github.com/go-playground/locales/lt"
	"github.com/go-playground/locales/nb"
	"github.com/go-playground/locales/nl"
	"github.com/go-playground/locales/pl"
	"github.com/go-playground/locales/pt_BR"
	"github.com/go-playground/locales/ro"
	"github.com/go-playground/locales/ru"
	"github.com/go-playground/locales/sv"
	"github.com/go-playground/locales/th"
	"github.com/go-playground/locales/tr"
	"github.com/go-playground/locales/uk"
	"github.com/go-playground/locales/vi"
	"github.com/go-playground/locales/zh_Hans"
	"github.com/go-playground/locales/zh_Hant"
)

// calendars has CLDR's rules for dates in each of Discord's locales, so that a new language takes only its file.
// English puts the day first everywhere, which nobody misreads.
var calendars = map[Locale]func() locales.Translator{
	"bg": bg.New, "cs": cs.New, "da": da.New, "de": de.New, "el": el.New, "en-GB": en_GB.New,
	"en-US": en_GB.New, "es-419": es_419.New, "es-ES": es.New, "fi": fi.New, "fr": fr.New, "hi": hi.New,
	"hr": hr.New, "hu": hu.New, "id": id.New, "it": it.New, "ja": ja.New, "ko": ko.New,
	"lt": lt.New, "nl": nl.New, "no": nb.New, "pl": pl.New, "pt-BR": pt_BR.New, "ro": ro.New,
	"ru": ru.New, "sv-SE": sv.New, "th": th.New, "tr": tr.New, "uk": uk.New, "vi": vi.New,
	"zh-CN": zh_Hans.New, "zh-TW": zh_Hant.New,
}
