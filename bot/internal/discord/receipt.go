package discord

import (
	"cmp"
	"encoding/json"
	"net/http"
	"sync/atomic"
)

// A receipt reads a message's id from Discord's answer to a callback, an edit or a follow-up.
// It is atomic, because a callback can be under way twice.
type receipt struct{ message atomic.Uint64 }

func (r *receipt) UnmarshalJSON(answer []byte) error {
	var w struct {
		ID          string
		Interaction struct {
			Message string `json:"response_message_id"`
		}
	}
	if err := json.Unmarshal(answer, &w); err != nil {
		return err
	}
	r.message.Store(parseID[uint64](cmp.Or(w.Interaction.Message, w.ID)))
	return nil
}

func (r *responder) withReceipt(k call) call {
	if r.receipt != nil {
		k.into = r.receipt
	}
	return k
}

// tellSent calls sent with the reply's id. It asks for that if the answer to the callback was lost.
func (r *responder) tellSent(sent func(MessageID)) error {
	if r.receipt.message.Load() == 0 {
		ask := r.withReceipt(call{method: http.MethodGet, path: r.original(), secret: r.in.token})
		if err := r.retry(r.ctx, ask, webhookPatience); err != nil {
			return err
		}
	}
	r.client.guard(r.in.Name, func() { sent(MessageID(r.receipt.message.Load())) })
	return nil
}
