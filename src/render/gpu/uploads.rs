//! What has been put on the device for something that is shared.

use std::sync::{Arc, Weak};

use crate::base::shared::Shared;

/// Each upload is kept for as long as its original lives. A new device starts with none, and is
/// given them again as they are asked for.
pub struct Uploads<T, Uploaded>(Vec<(Weak<T>, Uploaded)>);

impl<T, Uploaded> Default for Uploads<T, Uploaded> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, Uploaded> Uploads<T, Uploaded> {
    pub fn get_or_upload(
        &mut self,
        original: &Shared<T>,
        upload: impl FnOnce() -> Uploaded,
    ) -> &Uploaded {
        self.0.retain(|(original, _)| original.strong_count() > 0);
        if self.get(original).is_none() {
            self.0.push((Arc::downgrade(&original.to_arc()), upload()));
        }
        self.get(original).expect("it has just been added")
    }

    pub fn get(&self, original: &Shared<T>) -> Option<&Uploaded> {
        let entry = self.0.iter().find(|(other, _)| std::ptr::eq(other.as_ptr(), &**original));
        entry.map(|(_, uploaded)| uploaded)
    }
}
