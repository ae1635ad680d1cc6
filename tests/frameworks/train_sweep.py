"""A Lightning sweep of 3 rates x 2 widths x 3 seeds. Its record is each setting's mean and deviation."""

import itertools
import json
import os
import statistics
from pathlib import Path

import common
import lightning
import torch
from lightning.pytorch.loggers import CSVLogger


class Classifier(lightning.LightningModule):
    def __init__(self, lr, width, seed):
        super().__init__()
        self.save_hyperparameters()
        torch.manual_seed(seed)
        self.network = torch.nn.Sequential(
            torch.nn.Linear(common.FEATURES, width), torch.nn.ReLU(), torch.nn.Linear(width, common.CLASSES)
        )
        self.accuracies = []

    def training_step(self, batch):
        loss = torch.nn.functional.cross_entropy(self.network(batch[0]), batch[1])
        self.log("loss", loss)
        self.log("weights/first", self.network[0].weight.norm())
        self.log("weights/last", self.network[2].weight.norm())
        return loss

    def validation_step(self, batch):
        scores = self.network(batch[0])
        self.log("val_loss", torch.nn.functional.cross_entropy(scores, batch[1]))
        self.log("val_acc", (scores.argmax(1) == batch[1]).float().mean())

    def on_validation_end(self):
        self.accuracies.append(100 * self.trainer.callback_metrics["val_acc"].item())

    def configure_optimizers(self):
        return torch.optim.Adam(self.parameters(), self.hparams.lr)


def best_accuracy(lr, width, seed):
    model = Classifier(lr, width, seed)
    trainer = lightning.Trainer(
        max_epochs=12, log_every_n_steps=5, logger=CSVLogger("."), num_sanity_val_steps=0, enable_progress_bar=False
    )
    trainer.fit(model, *common.loaders(32))
    return max(model.accuracies)


torch.set_num_threads(1)
record = {}
for lr, width in itertools.product((0.0003, 0.003, 0.03), (8, 128)):
    results = [best_accuracy(lr, width, seed) for seed in range(3)]
    record[f"lr={lr}, width={width}"] = [statistics.mean(results), statistics.stdev(results)]
Path(os.environ["RECORD"]).write_text(json.dumps(record))
