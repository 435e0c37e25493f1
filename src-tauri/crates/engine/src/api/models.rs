use tooldesk_core::{
    model::{ModelId, Secret, SecretState},
    model_entry::{StartingPoint, starting_points},
};

use crate::models::{ModelCheck, ModelForm, Models};

commands! { |desk, _job|
    models() -> Models = desk.models();
    model_starting_points() -> Vec<StartingPoint> = Ok(starting_points());
    model_key_state(id: ModelId) -> SecretState = desk.vault()?.model_key_state(&id);
    check_model(form: ModelForm) -> ModelCheck = desk.check_model(&form);
    save_model(form: ModelForm) -> ModelId = desk.save_model(&form);
    set_model_key(id: ModelId, key: Secret) -> () = desk.set_model_key(&id, &key);
    /// Its key goes with it.
    delete_model(id: ModelId) -> () = desk.vault()?.write(|tx| tx.delete_model(&id));
    choose_model(id: ModelId) -> () = desk.vault()?.write(|tx| tx.choose_model(&id));
}
