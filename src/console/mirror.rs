//! A screen for a game that keeps in step only with FCEUX's timing.

use super::{Console, RAM_BYTES, ReferenceCore, SearchCore};
use crate::movie::{Buttons, Switch};

/// The reference core, which runs each frame from the RAM and the registers of a leader, if there is one.
#[derive(Clone)]
pub struct Mirror {
    pub screen: ReferenceCore,
    pub leader: Option<SearchCore>,
}

impl Console for Mirror {
    fn run_frame(&mut self, buttons: Buttons) {
        if let Some(leader) = &mut self.leader {
            self.screen.take_over(leader.registers(), leader.ram());
            leader.run_frame(buttons);
        }
        self.screen.run_frame(buttons);
    }

    fn switch(&mut self, switch: Switch) {
        self.screen.switch(switch);
        if let Some(leader) = &mut self.leader {
            leader.switch(switch);
        }
    }

    fn ram(&self) -> &[u8; RAM_BYTES] {
        self.leader.as_ref().map_or(self.screen.ram(), Console::ram)
    }

    fn snapshot(&self) -> Box<dyn Console> {
        Box::new(self.clone())
    }
}
